<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.memtrace</groupId>
    <artifactId>memtrace-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>memtrace-samples</artifactId>
  <description>Small real programs that report their memory.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.memtrace</groupId>
      <artifactId>memtrace-events</artifactId>
    </dependency>
    <!-- For the GPU sample alone. -->
    <dependency>
      <groupId>io.memtrace</groupId>
      <artifactId>memtrace-cuda-probe</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.jcuda</groupId>
      <artifactId>jcuda</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Puts JCuda in target/jcuda, where the GPU sample and the GPU bundle find it. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <id>jcuda</id>
            <phase>package</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/jcuda</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>org.jcuda</groupId>
                  <artifactId>jcuda</artifactId>
                </artifactItem>
                <artifactItem>
                  <groupId>org.jcuda</groupId>
                  <artifactId>jcuda-natives</artifactId>
                  <version>${jcuda.version}</version>
                  <classifier>linux-x86_64</classifier>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
