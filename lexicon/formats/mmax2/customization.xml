<?xml version="1.0" encoding="UTF-8"?>
<customization><rule pattern="type={trigger}" style="background=yellow"/></customization>
