<?xml version="1.0" encoding="UTF-8"?>
<!-- Makes target/eclipse, target/site and target/jopt-site.zip. pom.xml sets the other properties. -->
<project default="site">
  <property name="eclipse" location="target/eclipse"/>
  <property name="site" location="target/site"/>

  <target name="workbench">
    <delete dir="${eclipse}"/>
    <copy todir="${eclipse}/plugins" flatten="true" preservelastmodified="true">
      <restrict>
        <path path="${dependencies}"/>
        <type type="file"/>
        <!-- The plug-in has its own libraries inside. -->
        <not><name regex="[/\\](org\.eclipse\.lsp4j|gson|commonmark|jspecify|error_prone)[^/\\]*$"/></not>
      </restrict>
      <file file="target/org.jopt.ir.workbench.jar"/>
    </copy>

    <fileset id="batik" dir="${eclipse}/plugins" includes="batik-*, xml*"/>
    <jar destfile="${eclipse}/plugins/org.apache.batik.css.jar" manifest="src/assembly/batik.mf" duplicate="preserve">
      <restrict>
        <archives><zips><fileset refid="batik"/></zips></archives>
        <not><name name="META-INF/**"/></not>
      </restrict>
    </jar>
    <delete><fileset refid="batik"/></delete>

    <!-- Eclipse's launcher finds the framework by its name, and jopt's finds Eclipse's. -->
    <move todir="${eclipse}/plugins">
      <fileset dir="${eclipse}/plugins"/>
      <globmapper from="org.eclipse.osgi-*" to="org.eclipse.osgi_*"/>
    </move>
    <move tofile="${eclipse}/plugins/org.eclipse.equinox.launcher.jar">
      <fileset dir="${eclipse}/plugins" includes="*.launcher-*"/>
    </move>
    <pathconvert property="bundles" pathsep=",">
      <fileset dir="${eclipse}/plugins" excludes="org.eclipse.osgi_*, *.launcher.jar"/>
      <chainedmapper>
        <flattenmapper/>
        <firstmatchmapper>
          <regexpmapper from=".*\.(felix\.scr|equinox\.common|equinox\.event)-.*" to="reference:file:\0@2:start"/>
          <regexpmapper from=".*\.core\.runtime-.*" to="reference:file:\0@4:start"/>
          <globmapper from="*" to="reference:file:*"/>
        </firstmatchmapper>
      </chainedmapper>
    </pathconvert>
    <copy todir="${eclipse}/configuration">
      <fileset dir="src/assembly" includes="*.ini"/>
      <filterchain><expandproperties/></filterchain>
    </copy>
  </target>

  <macrodef name="publish">
    <attribute name="with"/>
    <element name="arguments" implicit="true"/>
    <sequential>
      <java jar="${eclipse}/plugins/org.eclipse.equinox.launcher.jar" jvm="${java.home}/bin/java" fork="true" failonerror="true">
        <jvmarg line="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"/>
        <arg line="-nosplash -consoleLog -application org.eclipse.equinox.p2.publisher.@{with}"/>
        <arg value="-configuration"/><arg file="target/publisher/configuration"/>
        <arg value="-data"/><arg file="target/publisher/data"/>
        <arg value="-metadataRepository"/><arg value="${site.url}"/>
        <arguments/>
      </java>
    </sequential>
  </macrodef>

  <target name="site" depends="workbench" unless="jopt.skipSite">
    <delete dir="${site}"/>
    <delete dir="target/publisher"/>
    <copy todir="target/publisher/configuration" file="${eclipse}/configuration/config.ini"/>
    <copy todir="target/publisher/plugins" file="${plugin}"/>
    <copy todir="target/publisher/features/org.jopt.ir.feature" file="src/assembly/feature.xml">
      <filterchain><expandproperties/></filterchain>
    </copy>
    <!-- p2 escapes a URL itself, so a space must reach it as a space. -->
    <property name="site.url" value="file:${site}"/>
    <property name="category.url" value="file:${basedir}/src/assembly/category.xml"/>
    <publish with="FeaturesAndBundlesPublisher">
      <arg value="-source"/><arg file="target/publisher"/>
      <arg value="-artifactRepository"/><arg value="${site.url}"/>
      <arg line="-publishArtifacts -metadataRepositoryName jopt -artifactRepositoryName jopt"/>
    </publish>
    <publish with="CategoryPublisher">
      <arg value="-categoryDefinition"/><arg value="${category.url}"/>
      <arg line="-categoryQualifier org.jopt"/>
    </publish>
    <delete file="target/jopt-site.zip"/>
    <zip destfile="target/jopt-site.zip" basedir="${site}" compress="false"/>
  </target>
</project>
