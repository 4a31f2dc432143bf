<?xml version="1.0" encoding="UTF-8"?>
<common_paths>
  <basedata_path>./</basedata_path>
  <scheme_path>./</scheme_path>
  <style_path>./</style_path>
  <customization_path>./</customization_path>
  <markable_path>./</markable_path>
  <views>
    <stylesheet>style.xsl</stylesheet>
  </views>
  <annotations>
    <level name="sentence" schemefile="sentence_scheme.xml" customization_file="customization.xml">$_sentence_level.xml</level>
    <level name="instances" schemefile="instances_scheme.xml" customization_file="customization.xml">$_instances_level.xml</level>
  </annotations>
</common_paths>
