<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.jopt</groupId>
    <artifactId>org.jopt.ir.ui.eclipse</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>org.jopt.ir.ui.eclipse.workbench</artifactId>
  <description>
    The ready-made workbench, the update site, and the tests of both. The tests are here so that
    Eclipse's jars stay off the class path of all others.
  </description>

  <dependencies>
    <dependency>
      <groupId>org.jopt</groupId>
      <artifactId>org.jopt.ir.ui.eclipse.plugin</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>org.jopt.ir.workbench</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <addMavenDescriptor>false</addMavenDescriptor>
            <manifestFile>META-INF/MANIFEST.MF</manifestFile>
            <manifestEntries><Bundle-Version>${project.version}</Bundle-Version></manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target>
                <property name="dependencies" refid="maven.compile.classpath"/>
                <property name="plugin" value="${org.jopt:org.jopt.ir.ui.eclipse.plugin:jar}"/>
                <property name="version" value="${bundle.version}"/>
                <ant antfile="${project.basedir}/assemble.xml"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <!-- The tests start what the package phase makes. -->
            <phase>integration-test</phase>
            <configuration>
              <excludes><exclude>**/inside/**</exclude></excludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
