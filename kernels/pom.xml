<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>renfort</groupId>
    <artifactId>renfort-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>renfort-kernels</artifactId>

  <properties>
    <!-- The compiler warns of any incubating module, and Java 17 cannot be told not to. -->
    <strict>false</strict>
    <argLine>-XX:+UseSerialGC --add-exports=java.base/jdk.internal.module=ALL-UNNAMED</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>renfort</groupId>
      <artifactId>renfort-api</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
