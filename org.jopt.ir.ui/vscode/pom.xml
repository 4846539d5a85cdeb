<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.jopt</groupId>
    <artifactId>org.jopt.ir.ui</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.jopt.ir.ui.vscode</artifactId>
  <packaging>pom</packaging>
</project>
