package io.snes.kernel;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Gives each generation of a search its kernel.
 *
 * <p>The vector kernel is hundreds of times slower than the scalar one until the JIT has compiled
 * it, and some JVMs never do. So {@link #auto} begins on the scalar kernel. Once the JVM has done
 * enough work to make it worthwhile, a {@link WarmUp} tries the vector kernel aside.
 */
public final class Kernels {
  public static final Kernel SCALAR = new ScalarKernel();

  /** A fifth of a second's work, by which time the JIT is done with the scalar kernel. */
  private static final long SAMPLES_BEFORE_WARM_UP = 100_000_000;

  /**
   * With no core to spare, a warm-up takes its time from the search. So it waits this much longer.
   */
  private static final int PATIENCE_WHEN_CROWDED = 32;

  /** Asking for it takes longer than a small search does, in a container. */
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** Counts down to the warm-up, in samples of a crowded search. */
  private static final AtomicLong countdown =
      new AtomicLong(SAMPLES_BEFORE_WARM_UP * PATIENCE_WHEN_CROWDED);

  private static volatile Kernel fastest = SCALAR;

  /** Null for the fastest so far. */
  private final @Nullable Kernel fixed;

  /** What one sample takes off the countdown. */
  private final int urgency;

  private Kernels(@Nullable Kernel fixed, int urgency) {
    this.fixed = fixed;
    this.urgency = urgency;
  }

  /** Always gives the scalar kernel. */
  public static Kernels scalarOnly() {
    return new Kernels(SCALAR, 0);
  }

  /**
   * Always gives the vector kernel, however slow.
   *
   * @throws IllegalStateException with the reason and the cure, if it cannot be had
   */
  public static Kernels vectorOnly() {
    Kernel vector =
        VectorLookup.kernel().orElseThrow(() -> new IllegalStateException(VectorLookup.obstacle()));
    return new Kernels(vector, 0);
  }

  /** Gives the kernel that is known to be fastest. */
  public static Kernels auto() {
    return auto(1);
  }

  /** Does the same for a search on so many threads. */
  public static Kernels auto(int threads) {
    return new Kernels(null, threads < CORES ? PATIENCE_WHEN_CROWDED : 1);
  }

  /** Says whether a generation that began now would run on the vector kernel. */
  public boolean isVector() {
    return !(current() instanceof ScalarKernel);
  }

  /** Returns the kernel for a generation of so many samples. */
  public Kernel forSamples(long samples) {
    // Reading first spares searches on other threads a write to shared memory.
    if (fixed == null && countdown.get() > 0) {
      long work = Math.min(samples, Integer.MAX_VALUE) * urgency;
      long left = countdown.addAndGet(-work);
      if (left <= 0 && left + work > 0) {
        WarmUp.start(Kernels::handOver);
      }
    }
    return current();
  }

  private Kernel current() {
    return fixed != null ? fixed : fastest;
  }

  /** Gives a kernel to every search that leaves the choice to us, from its next generation on. */
  static void handOver(Kernel winner) {
    countdown.set(0);
    fastest = winner;
  }
}
