package io.snes.kernel;

import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;

/**
 * Gives each generation of a search its kernel.
 *
 * <p>Until the JIT has compiled the vector kernel, which takes over a second, that is hundreds of
 * times slower than the scalar one. So under {@link #auto()} the scalar kernel does a JVM's first
 * samples, and a program with little to do never waits.
 */
public final class Kernels {
  public static final Kernel SCALAR = new ScalarKernel();

  /** A third of a second's work. Tests of the vector kernel set the property to zero. */
  private static final AtomicLong SCALAR_SAMPLES_LEFT =
      new AtomicLong(Long.getLong("io.snes.testScalarSamples", 50_000_000));

  private static final AtomicBoolean LOGGED = new AtomicBoolean();

  private final boolean vector;
  private final LongFunction<Kernel> choice;

  private Kernels(boolean vector, LongFunction<Kernel> choice) {
    this.vector = vector;
    this.choice = choice;
  }

  public static Kernels scalarOnly() {
    return new Kernels(false, samples -> SCALAR);
  }

  public static Kernels vectorOnly() {
    if (Lookup.OBSTACLE.isPresent()) {
      throw new IllegalStateException(unavailable());
    }
    return new Kernels(true, samples -> vector());
  }

  public static Kernels auto() {
    if (Lookup.OBSTACLE.isEmpty()) {
      return new Kernels(true, Kernels::scalarThenVector);
    }
    if (!LOGGED.getAndSet(true)) {
      // Whoever added the jar expects it to work.
      Level level = Lookup.PROVIDER.isPresent() ? Level.WARNING : Level.INFO;
      System.getLogger("io.snes").log(level, unavailable() + " Using the scalar kernel.");
    }
    return scalarOnly();
  }

  public boolean isVector() {
    return vector;
  }

  /** Returns the kernel for a generation of so many samples. */
  public Kernel forSamples(long samples) {
    return choice.apply(samples);
  }

  private static String unavailable() {
    return "The vector kernel is unavailable: " + Lookup.OBSTACLE.orElseThrow() + ".";
  }

  private static Kernel scalarThenVector(long samples) {
    // Reading first spares searches on other threads a write to shared memory.
    boolean early = SCALAR_SAMPLES_LEFT.get() > 0 && SCALAR_SAMPLES_LEFT.addAndGet(-samples) > 0;
    return early ? SCALAR : vector();
  }

  private static Kernel vector() {
    return Lookup.PROVIDER.orElseThrow().kernel();
  }

  /** Looks for the vector kernel once, when it is first wanted. */
  private static final class Lookup {
    static final Optional<KernelProvider> PROVIDER =
        ServiceLoader.load(KernelProvider.class, Kernel.class.getClassLoader()).findFirst();

    static final Optional<String> OBSTACLE =
        PROVIDER.isPresent()
            ? PROVIDER.get().obstacle()
            : Optional.of(
                "its jar is missing; add the dependency io.snes:snes-vector and start java with"
                    + " --add-modules jdk.incubator.vector");
  }
}
