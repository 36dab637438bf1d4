package io.snes.bench.speed;

import io.snes.Backend;
import io.snes.Snes;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Whole generations: sample, evaluate, rank and update. One operation is one {@link Workload}.
 *
 * <p>The contenders take an iteration each, in turn. So a busy host slows them all alike, and the
 * JIT has the mixed profiles of a long-lived application.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class GenerationBenchmark {
  private static final Duration HAND_OVER = Duration.ofSeconds(90);

  // The contenders rehearse until the JIT has next to nothing to do for the length of a rehearsal.
  private static final Duration REHEARSAL = Duration.ofMillis(500);
  private static final long QUIET_MILLIS = 25;
  private static final int MAX_REHEARSALS = 24;

  /** Names of {@link Contender}s, with spaces between. */
  @Param("BASELINE RUN")
  public String contenders;

  @Param("1000")
  public int d;

  @Param("24")
  public int size;

  @Param("500")
  public int generations;

  /** Whether setting a search up is timed too. */
  @Param("false")
  public boolean withBuild;

  private List<Contender> turns;
  private int turn;
  private Contender contender;
  private DoubleSupplier search;

  /** Waits until the default backend has chosen the vector kernel, then warms every contender. */
  @Setup(Level.Trial)
  public void warmUp() {
    for (long began = System.nanoTime(); !runsOnVectors(); ) {
      if (System.nanoTime() - began > HAND_OVER.toNanos()) {
        throw new IllegalStateException("AUTO did not choose the vector kernel");
      }
    }
    turns = Stream.of(contenders.split(" ")).map(Contender::valueOf).toList();
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    long compiled = Long.MIN_VALUE / 2;
    for (int round = 0;
        round < MAX_REHEARSALS && jit.getTotalCompilationTime() > compiled + QUIET_MILLIS;
        round++) {
      compiled = jit.getTotalCompilationTime();
      turns.forEach(each -> rehearse(each, each.rehearsal(work())));
    }
  }

  private void rehearse(Contender each, Workload work) {
    long end = System.nanoTime() + REHEARSAL.toNanos() / turns.size();
    while (System.nanoTime() - end < 0) {
      var unused = each.prepare(work).getAsDouble();
    }
  }

  private static boolean runsOnVectors() {
    Snes snes = new Workload(5_000, 30, 100).builder().build();
    snes.run(Sphere::of);
    return snes.backend() == Backend.VECTOR;
  }

  private Workload work() {
    return new Workload(d, size, generations);
  }

  @Setup(Level.Iteration)
  public void takeTurn() {
    contender = turns.get(turn++ % turns.size());
  }

  @Setup(Level.Invocation)
  public void prepare() {
    Workload work = contender.share(work());
    search = () -> contender.prepare(work).getAsDouble(); // Also frees the last search.
    if (!withBuild) {
      search = contender.prepare(work);
    }
  }

  @Benchmark
  public double search() {
    return search.getAsDouble();
  }
}
