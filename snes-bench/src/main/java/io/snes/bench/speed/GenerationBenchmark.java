package io.snes.bench.speed;

import java.util.EnumSet;
import java.util.function.DoubleSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Whole generations: sample, evaluate, rank and update. One operation is one {@link Workload}. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class GenerationBenchmark {
  @Param({"BASELINE", "RUN"})
  public Contender contender;

  @Param("1000")
  public int d;

  /** Zero for the default. */
  @Param("0")
  public int size;

  private DoubleSupplier search;

  /** Gives the JIT the mixed profiles of a long-lived application, if that is what is measured. */
  @Setup(Level.Trial)
  public void pollute() {
    if (contender == Contender.POLLUTED) {
      // Or else the scalar kernel would do these small searches, and shield the vector one.
      System.setProperty("io.snes.testScalarSamples", "0");
      EnumSet<Contender> others = EnumSet.range(Contender.ASK_TELL, Contender.TWO_THREADS);
      others.addAll(EnumSet.of(Contender.SCALAR, Contender.PLAIN_F_RUN));
      for (int otherD : new int[] {3, 21, 130, 700, 20_000}) {
        for (Contender other : others) {
          var unused =
              other.prepare(new Workload(otherD, 15, Math.min(60, 200_000 / otherD))).getAsDouble();
        }
      }
    }
  }

  /** Builds the search outside the timing, so that no contender pays for allocating its state. */
  @Setup(Level.Invocation)
  public void prepare() {
    search = () -> 0; // Frees the last search before the next is allocated.
    search = contender.prepare(contender.share(Workload.of(d, size)));
  }

  @Benchmark
  public double search() {
    return search.getAsDouble();
  }
}
