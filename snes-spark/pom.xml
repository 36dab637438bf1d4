<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.snes</groupId>
    <artifactId>snes-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>snes-spark</artifactId>
  <name>snes-spark</name>
  <description>Evaluates the candidates of a SNES search on Apache Spark.</description>

  <dependencies>
    <dependency>
      <groupId>io.snes</groupId>
      <artifactId>snes-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.snes</groupId>
      <artifactId>snes-vector</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>4.4.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <!-- No descriptor: Spark runs on the class path. -->
              <Automatic-Module-Name>io.snes.spark</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <!-- Spark's jars cannot go on a module path. -->
          <legacyMode>true</legacyMode>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>${spark.test.options}</argLine>
          <!-- Spark's workers read these from the environment only. -->
          <environmentVariables>
            <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
            <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_LOCAL_HOSTNAME>127.0.0.1</SPARK_LOCAL_HOSTNAME>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
