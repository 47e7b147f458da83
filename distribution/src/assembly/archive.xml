<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>src/bin/memtrace</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
      <lineEnding>unix</lineEnding>
    </file>
    <file>
      <source>src/bin/memtrace.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>dos</lineEnding>
    </file>
    <file>
      <source>../analyzer-cli/target/memtrace.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>../agent/target/memtrace-agent.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>target/memtrace.bash</source>
      <outputDirectory>completion</outputDirectory>
    </file>
    <file>
      <source>target/pipeline.jfr</source>
      <outputDirectory>examples</outputDirectory>
    </file>
  </files>

  <!-- Each library brings its sources and Javadoc, unless -Dquick left them out. -->
  <fileSets>
    <fileSet>
      <directory>../events/target</directory>
      <outputDirectory>lib</outputDirectory>
      <includes>
        <include>memtrace-events-${project.version}*.jar</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>../cuda-probe/target</directory>
      <outputDirectory>lib</outputDirectory>
      <includes>
        <include>memtrace-cuda-probe-${project.version}*.jar</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>README.md</include>
        <include>docs/**</include>
        <include>settings/*.jfc</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
