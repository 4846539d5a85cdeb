<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.jopt</groupId>
    <artifactId>org.jopt.ir.ui</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.jopt.ir.ui.release</artifactId>
  <description>The archive for installing: the command, both clients, the examples and the docs.</description>

  <dependencies>
    <!-- These two only order the build; src/assembly/archive.xml takes their files. -->
    <dependency>
      <groupId>org.jopt</groupId>
      <artifactId>org.jopt.ir.ui.eclipse.workbench</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.jopt</groupId>
      <artifactId>org.jopt.ir.ui.vscode</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>jopt-${project.version}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration><skipIfEmpty>true</skipIfEmpty></configuration>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>single</goal></goals>
            <configuration>
              <descriptors><descriptor>src/assembly/archive.xml</descriptor></descriptors>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <recompressZippedFiles>false</recompressZippedFiles>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <!-- The tests unpack what the package phase makes. -->
            <phase>integration-test</phase>
            <configuration>
              <systemPropertyVariables><jopt.name>${project.build.finalName}</jopt.name></systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
