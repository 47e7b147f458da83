<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.memtrace</groupId>
    <artifactId>memtrace-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>memtrace-system-tests</artifactId>
  <description>Tests of the packaged jars together, in real JVMs with real recordings.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- "classfile" objects to annotations that Arrow's classes have and its dependencies lack. -->
    <javac.lint>-Xlint:all,-processing,-try,-classfile</javac.lint>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.memtrace</groupId>
      <artifactId>memtrace-events</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.memtrace</groupId>
      <artifactId>memtrace-analyzer-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.memtrace</groupId>
      <artifactId>memtrace-samples</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.memtrace</groupId>
      <artifactId>memtrace-cuda-probe</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jcuda</groupId>
      <artifactId>jcuda</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jcuda</groupId>
      <artifactId>jcuda-natives</artifactId>
      <version>${jcuda.version}</version>
      <classifier>linux-x86_64</classifier>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-buffer</artifactId>
      <version>4.2.21.Final</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-memory-netty</artifactId>
      <version>19.0.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-memory-unsafe</artifactId>
      <version>19.0.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- The tests spend much of their time waiting for a child JVM. -->
          <forkCount>2</forkCount>
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
          <useManifestOnlyJar>false</useManifestOnlyJar>
          <systemPropertyVariables>
            <project.root>${project.basedir}/..</project.root>
            <!-- A failed test leaves its recordings behind. -->
            <junit.jupiter.tempdir.cleanup.mode.default>on_success</junit.jupiter.tempdir.cleanup.mode.default>
            <junit.jupiter.execution.timeout.default>3m</junit.jupiter.execution.timeout.default>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
