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

  @Param("100")
  public int d;

  @Benchmark
  public double solve() {
    Snes.Builder builder = Snes.minimizing(Workload.of(d, 0).start()).seed(1).target(1e-10);
    return builder.backend(backend).build().run(Sphere::plain).value();
  }
}
