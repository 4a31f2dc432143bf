<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:mmax="org.eml.MMAX2.discourse.MMAX2DiscourseLoader"
  xmlns:s="www.eml.org/NameSpaces/sentence">
<xsl:output method="text"/>
<xsl:strip-space elements="*"/>
<xsl:template match="word">
  <xsl:value-of select="mmax:registerDiscourseElement(@id)"/>
  <xsl:value-of select="mmax:setDiscourseElementStart()"/>
  <xsl:apply-templates/>
  <xsl:value-of select="mmax:setDiscourseElementEnd()"/>
  <xsl:text> </xsl:text>
  <xsl:apply-templates select="mmax:getEndedMarkables(@id)" mode="closing"/>
</xsl:template>
<xsl:template match="s:markable" mode="closing"><xsl:text>&#10;</xsl:text></xsl:template>
</xsl:stylesheet>
