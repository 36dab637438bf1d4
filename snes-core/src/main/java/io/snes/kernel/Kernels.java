package io.snes.kernel;

import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Gives each generation of a search its kernel.
 *
 * <p>The vector kernel is hundreds of times slower than the scalar one until the JIT has compiled
 * it, and some JVMs never do. So {@link #auto} begins on the scalar kernel. Once the JVM has done
 * enough work to make it worthwhile, a {@link WarmUp} tries the vector kernel aside, on the
 * operations that have been used. If a later search uses others, they get a warm-up of their own.
 */
public final class Kernels {
  public static final Kernel SCALAR = new ScalarKernel();

  /** A program that draws fewer samples in all would end before a warm-up did. */
  private static final long SAMPLES_BEFORE_WARM_UP = 10_000_000;

  /** With no core to spare, a warm-up takes its time from the search, so it waits longer. */
  private static final int DELAY_WITHOUT_SPARE_CORE = 8;

  /** Asking for it takes longer than a small search does, in a container. */
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private static final AutoKernel AUTO = new AutoKernel();

  /**
   * Counts down to the next warm-up. It stays at or below zero while one is under way, and for good
   * after one has failed.
   */
  private static final AtomicLong countdown = new AtomicLong(fullCountdown());

  private static volatile boolean handedOver;

  private final Kernel kernel;

  /** What one sample takes off the countdown. */
  private final int weight;

  private Kernels(Kernel kernel, int weight) {
    this.kernel = kernel;
    this.weight = weight;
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
    return new Kernels(AUTO, threads < CORES ? DELAY_WITHOUT_SPARE_CORE : 1);
  }

  /** Says whether a generation that began now would run on the vector kernel. */
  public boolean isVector() {
    return kernel instanceof AutoKernel ? handedOver : !(kernel instanceof ScalarKernel);
  }

  /** Returns the kernel for a generation of so many samples. */
  public Kernel forSamples(long samples) {
    // Reading first spares searches on other threads a write to shared memory.
    if (weight > 0 && AUTO.anyWaiting() && countdown.get() > 0) {
      long work = Math.min(samples, Integer.MAX_VALUE) * weight;
      long before = countdown.getAndUpdate(left -> left > 0 ? left - work : left);
      if (before > 0 && before <= work) {
        WarmUp.start(AUTO::waiting, Kernels::handOver);
      }
    }
    return kernel;
  }

  /** Gives some operations to a faster kernel, in every search that leaves the choice to us. */
  static void handOver(Set<Operation> operations, Kernel winner) {
    AUTO.handOver(operations, winner);
    handedOver = true;
    countdown.set(fullCountdown());
  }

  private static long fullCountdown() {
    return SAMPLES_BEFORE_WARM_UP * DELAY_WITHOUT_SPARE_CORE;
  }
}
