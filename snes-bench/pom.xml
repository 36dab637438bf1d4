<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.snes</groupId>
    <artifactId>snes-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>snes-bench</artifactId>
  <name>snes-bench</name>
  <description>Test problems and benchmarks, with their command line.</description>

  <properties>
    <main.class>io.snes.bench.Main</main.class>
    <jmh.version>1.37</jmh.version>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.snes</groupId>
      <artifactId>snes-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.snes</groupId>
      <artifactId>snes-vector</artifactId>
    </dependency>
    <dependency>
      <groupId>io.snes</groupId>
      <artifactId>snes-hipparchus</artifactId>
    </dependency>
    <dependency>
      <groupId>io.snes</groupId>
      <artifactId>snes-examples</artifactId>
    </dependency>
    <dependency>
      <groupId>io.snes</groupId>
      <artifactId>snes-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-optim</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-rng-simple</artifactId>
      <version>${commons-rng.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-rng-sampling</artifactId>
      <version>${commons-rng.version}</version>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>--add-modules=jdk.incubator.vector</arg>
          </compilerArgs>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>--add-modules jdk.incubator.vector</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <outputFile>${project.build.directory}/snes.jar</outputFile>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
