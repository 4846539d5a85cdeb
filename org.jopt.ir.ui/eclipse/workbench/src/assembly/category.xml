<?xml version="1.0" encoding="UTF-8"?>
<site>
  <feature id="org.jopt.ir.feature" version="0.0.0"><category name="jopt"/></feature>
  <category-def name="jopt" label="jopt"/>
</site>
