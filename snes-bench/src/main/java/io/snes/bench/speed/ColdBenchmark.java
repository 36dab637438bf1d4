package io.snes.bench.speed;

import io.snes.Backend;
import io.snes.Snes;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A whole search as a JVM's first work, with the class loading and compiling that it causes. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class ColdBenchmark {
  @Param({"AUTO", "VECTOR", "SCALAR"})
  public Backend backend;

  @Param("4000")
  public int d;

  @Param("600")
  public int generations;

  @Param("1")
  public int threads;

  @Benchmark
  public double search() {
    return builder().build().run(Sphere::plain).value();
  }

  /** Ends as soon as the search has moved to the vector kernel. */
  @Benchmark
  public double handOver() {
    Snes snes = builder().build();
    return snes.run(
            x -> {
              if (snes.backend() == Backend.VECTOR) {
                snes.cancel();
              }
              return Sphere.plain(x);
            })
        .value();
  }

  private Snes.Builder builder() {
    return Workload.of(d, 0)
        .builder()
        .maxGenerations(generations)
        .threads(threads)
        .backend(backend);
  }
}
