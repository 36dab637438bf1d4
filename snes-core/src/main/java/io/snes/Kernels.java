package io.snes;

import io.snes.kernel.Kernel;
import io.snes.kernel.KernelProvider;
import io.snes.kernel.ScalarKernel;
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
 * times slower than the scalar one. So under {@link Backend#AUTO} the scalar kernel does a JVM's
 * first samples, and a program with little to do never waits.
 *
 * @param backend never {@link Backend#AUTO}
 * @param forSamples gives the kernel for a generation of so many samples
 */
record Kernels(Backend backend, LongFunction<Kernel> forSamples) {
  static final Kernel SCALAR = new ScalarKernel();

  /** A third of a second's work. Tests of the vector kernel set the property to zero. */
  private static final AtomicLong SCALAR_SAMPLES_LEFT =
      new AtomicLong(Long.getLong("io.snes.testScalarSamples", 50_000_000));

  private static final AtomicBoolean LOGGED = new AtomicBoolean();

  static Kernels of(Backend backend) {
    if (backend == Backend.SCALAR) {
      return only(SCALAR);
    }
    if (Lookup.OBSTACLE.isEmpty()) {
      return backend == Backend.VECTOR
          ? only(vector())
          : new Kernels(Backend.VECTOR, Kernels::scalarThenVector);
    }
    String message = "The vector kernel is unavailable: " + Lookup.OBSTACLE.get() + ".";
    if (backend == Backend.VECTOR) {
      throw new IllegalStateException(message);
    }
    if (!LOGGED.getAndSet(true)) {
      // Whoever added the jar expects it to work.
      Level level = Lookup.PROVIDER.isPresent() ? Level.WARNING : Level.INFO;
      System.getLogger("io.snes").log(level, message + " Using the scalar kernel.");
    }
    return only(SCALAR);
  }

  static Kernels only(Kernel kernel) {
    Backend backend = kernel instanceof ScalarKernel ? Backend.SCALAR : Backend.VECTOR;
    return new Kernels(backend, samples -> kernel);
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
