package io.snes.spark;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Two single-core executors in JVMs of their own, with no Spark distribution installed. */
final class LocalCluster {
  private LocalCluster() {}

  /** Needs the environment variables that the POM sets. */
  static JavaSparkContext start() throws IOException {
    // The launcher wants this directory to exist. The classes come from this JVM's class path.
    Files.createDirectories(Path.of(System.getenv("SPARK_HOME"), "jars"));
    JavaSparkContext context =
        new JavaSparkContext(
            new SparkConf()
                .setAppName("cluster")
                .setMaster("local-cluster[2,1,1024]")
                .set("spark.executor.extraClassPath", System.getProperty("java.class.path")));
    try {
      // The driver is on the list too.
      await("both executors")
          .atMost(Duration.ofMinutes(3))
          .until(() -> context.sc().getExecutorMemoryStatus().size() == 3);
    } catch (RuntimeException e) {
      context.close();
      throw e;
    }
    return context;
  }
}
