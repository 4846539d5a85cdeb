<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.jopt</groupId>
    <artifactId>jopt</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.jopt.ir.ui</artifactId>
  <packaging>pom</packaging>
  <description>The editor clients, which hold no compiler logic, and the archive that ships them.</description>

  <modules>
    <module>eclipse</module>
    <module>vscode</module>
    <module>release</module>
  </modules>
</project>
