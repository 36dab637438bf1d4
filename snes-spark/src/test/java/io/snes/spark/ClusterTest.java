package io.snes.spark;

import static io.snes.spark.Searches.all;
import static io.snes.spark.Searches.assertSameAsLocal;
import static io.snes.spark.Searches.ellipsoid;
import static io.snes.spark.Searches.search;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Backend;
import io.snes.Objective;
import io.snes.Snes;
import io.snes.StopReason;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterTest {
  /** Several blocks of the kernel, and a tail. */
  private static final int D = 5003;

  @Test
  void vectorExecutorsGiveTheScalarDriversBitsThoughOneIsKilled(@TempDir Path directory)
      throws IOException {
    File setups = Files.createDirectory(directory.resolve("setups")).toFile();
    File fuse = Files.createFile(directory.resolve("fuse")).toFile();
    Snes.Builder builder = search(D).bounds(all(D, 0.99), all(D, 2)).accelerated();
    Snes snes = builder.build();

    try (JavaSparkContext context = LocalCluster.start()) {
      SparkRunner.on(context)
          .runWithSetup(
              snes,
              () -> {
                Backend backend = backendOnceWarm();
                Files.createTempFile(
                    setups.toPath(), ProcessHandle.current().pid() + "-" + backend + "-", "");
                return haltingOnce(fuse);
              });
    }

    assertThat(fuse).as("an executor was killed").doesNotExist();
    assertThat(snes.backend()).isEqualTo(Backend.SCALAR);
    assertSameAsLocal(snes, builder);
    assertThat(setups.list()).allMatch(name -> name.contains("-VECTOR-"));
    List<String> processes =
        Arrays.stream(setups.list()).map(name -> name.substring(0, name.indexOf('-'))).toList();
    assertThat(processes)
        .hasSizeGreaterThanOrEqualTo(2)
        .doesNotHaveDuplicates()
        .doesNotContain(String.valueOf(ProcessHandle.current().pid()));
  }

  /** Works until this JVM's default backend has moved on to the vector kernel, or for a minute. */
  private static Backend backendOnceWarm() {
    Snes busy =
        Snes.minimizing(new double[10_000])
            .maxTime(Duration.ofMinutes(1))
            .sigmaLimits(1, 1)
            .ignore(StopReason.STAGNATED)
            .build();
    busy.run(
        x -> {
          if (busy.backend() == Backend.VECTOR) {
            busy.cancel();
          }
          return x[0];
        });
    return busy.backend();
  }

  /** The first executor to reach its tenth evaluation takes the fuse, and dies in mid-task. */
  private static Objective haltingOnce(File fuse) {
    AtomicInteger calls = new AtomicInteger();
    return x -> {
      if (calls.incrementAndGet() == 10 && fuse.delete()) {
        Runtime.getRuntime().halt(1);
      }
      return ellipsoid(x);
    };
  }
}
