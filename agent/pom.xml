<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.memtrace</groupId>
    <artifactId>memtrace-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>memtrace-agent</artifactId>
  <description>The Java agent: reports the off-heap and GPU memory of unchanged programs. It has no Java API.</description>

  <!-- All are optional, since the jar carries its own relocated copies. -->
  <dependencies>
    <dependency>
      <groupId>io.memtrace</groupId>
      <artifactId>memtrace-events</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.memtrace</groupId>
      <artifactId>memtrace-cuda-probe</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <version>9.11.1</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <finalName>memtrace-agent</finalName>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../settings</directory>
        <targetPath>io/memtrace/agent</targetPath>
        <includes>
          <include>light.jfc</include>
          <include>stacks.jfc</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <!-- A JVM that cannot load an agent's first class aborts, so that one class is for Java 8. -->
          <execution>
            <id>premain</id>
            <phase>process-classes</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>8</release>
              <proc>none</proc>
              <useIncrementalCompilation>false</useIncrementalCompilation>
              <compileSourceRoots>
                <root>${project.basedir}/src/main/java8</root>
              </compileSourceRoots>
              <compilerArgs combine.self="override">
                <arg>-Xlint:all,-options,-classfile</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>native-library</id>
            <phase>process-classes</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <exec executable="sh" osfamily="unix" failonerror="true">
                  <arg file="../native/build"/>
                  <arg file="${java.home}"/>
                  <arg file="${project.build.outputDirectory}/io/memtrace/agent/natives"/>
                </exec>
                <exec executable="cmd" osfamily="windows">
                  <arg value="/c"/>
                  <arg value="echo memtrace: the native library is left out, so this agent will not see malloc and mmap: it needs Linux"/>
                </exec>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Shading replaces this jar, so a second build must not take it for its own. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifest>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
            <manifestEntries>
              <Premain-Class>io.memtrace.agent.Premain</Premain-Class>
              <Agent-Class>io.memtrace.agent.Premain</Agent-Class>
              <Can-Retransform-Classes>true</Can-Retransform-Classes>
              <!-- The jar itself, under its name in a Maven repository and in the build. -->
              <Boot-Class-Path>memtrace-agent-${project.version}.jar memtrace-agent.jar</Boot-Class-Path>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <relocations>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>io.memtrace.agent.shaded.asm</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.memtrace</pattern>
                  <shadedPattern>io.memtrace.agent.shaded.memtrace</shadedPattern>
                  <!-- Classes only: strings that all copies of the library share must stay as they are. -->
                  <includes>
                    <include>%regex[io/memtrace/([A-Z]|package-info|internal/[a-z]|cuda/[A-Za-z]).*]</include>
                  </includes>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>io.memtrace:memtrace-cuda-probe</artifact>
                  <includes>
                    <include>io/memtrace/cuda/internal/**</include>
                  </includes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
