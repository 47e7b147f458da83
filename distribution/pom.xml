<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.memtrace</groupId>
    <artifactId>memtrace-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>memtrace-distribution</artifactId>
  <packaging>pom</packaging>
  <description>The archive that users unpack: the command, the agent, the settings and the libraries.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.memtrace</groupId>
      <artifactId>memtrace-events</artifactId>
    </dependency>
    <dependency>
      <groupId>io.memtrace</groupId>
      <artifactId>memtrace-cuda-probe</artifactId>
    </dependency>
    <dependency>
      <groupId>io.memtrace</groupId>
      <artifactId>memtrace-agent</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.memtrace</groupId>
      <artifactId>memtrace-analyzer-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.memtrace</groupId>
      <artifactId>memtrace-samples</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Only so that it is built first. -->
    <dependency>
      <groupId>io.memtrace</groupId>
      <artifactId>memtrace-spark</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
    </dependency>
  </dependencies>

  <build>
    <finalName>memtrace-${project.version}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>completion-and-example</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <java classname="io.memtrace.analyzer.cli.Main" classpathref="maven.runtime.classpath" fork="true"
                      failonerror="true" output="${project.build.directory}/memtrace.bash" logError="true">
                  <arg value="completion"/>
                </java>
                <java classname="io.memtrace.samples.pipeline.ImportPipeline" classpathref="maven.runtime.classpath"
                      fork="true" failonerror="true" dir="${project.basedir}">
                  <jvmarg value="-Xlog:jfr+startup=off"/>
                  <!-- memtrace's settings, since the JDK's would publish this machine's environment. -->
                  <jvmarg value="-XX:StartFlightRecording:filename=target/pipeline.jfr,settings=../settings/stacks.jfc"/>
                </java>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/assembly/archive.xml</descriptor>
              </descriptors>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
