<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.snes</groupId>
    <artifactId>snes-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>snes-hipparchus</artifactId>
  <name>snes-hipparchus</name>
  <description>SNES as a Hipparchus optimiser, in place of CMAESOptimizer.</description>

  <dependencies>
    <dependency>
      <groupId>io.snes</groupId>
      <artifactId>snes-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-optim</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <!-- No descriptor: Hipparchus has no stable module name to require. -->
              <Automatic-Module-Name>io.snes.hipparchus</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
