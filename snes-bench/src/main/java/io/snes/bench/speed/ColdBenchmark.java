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

  @Benchmark
  public double search() {
    Snes.Builder builder = Workload.of(d, 0).builder().maxGenerations(generations);
    return builder.backend(backend).build().run(Sphere::plain).value();
  }
}
