<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.snes</groupId>
    <artifactId>snes-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>snes-docs</artifactId>
  <name>snes-docs</name>
  <description>Compiles and runs the Java samples of the README and the manual.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.snes</groupId>
      <artifactId>snes-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.snes</groupId>
      <artifactId>snes-vector</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.snes</groupId>
      <artifactId>snes-hipparchus</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.snes</groupId>
      <artifactId>snes-spark</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark</artifactId>
      <version>0.33.0</version>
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
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <repository>${project.basedir}/..</repository>
            <sampleOptions>${spark.test.options}</sampleOptions>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
