package io.snes.kernel;

import java.lang.module.ModuleFinder;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the vector kernel, or the cure for its absence. It looks once, when it is first asked. */
final class VectorLookup {
  private static final Module CORE = Kernel.class.getModule();
  private static final String INCUBATOR = "jdk.incubator.vector";
  private static final Finding FINDING = find();

  /** Either a kernel, or what keeps it away. */
  private record Finding(@Nullable Kernel kernel, String obstacle, boolean hasJar) {}

  private VectorLookup() {}

  /** Returns the vector kernel, if it can run here. */
  static Optional<Kernel> kernel() {
    return Optional.ofNullable(FINDING.kernel());
  }

  /** Says why there is no kernel, and what cures that. */
  static String obstacle() {
    return "The vector kernel is unavailable: " + FINDING.obstacle() + ".";
  }

  static boolean hasJar() {
    return FINDING.hasJar();
  }

  private static Finding find() {
    try {
      Optional<KernelProvider> provider = provider();
      if (provider.isEmpty()) {
        return new Finding(null, missingJar(), false);
      }
      Optional<String> obstacle = provider.get().obstacle();
      return obstacle.isPresent()
          ? new Finding(null, obstacle.get(), true)
          : new Finding(provider.get().kernel(), "", true);
    } catch (ServiceConfigurationError | LinkageError e) {
      return new Finding(null, e + "; use snes-core and snes-vector of one version", true);
    }
  }

  private static Optional<KernelProvider> provider() {
    ClassLoader loader = Kernel.class.getClassLoader();
    // From the module path, this package would be closed to a snes-vector on the class path.
    CORE.addExports(Kernel.class.getPackageName(), loader.getUnnamedModule());
    return ServiceLoader.load(KernelProvider.class, loader).findFirst();
  }

  /** A JVM does not start if it is asked for a module that its image lacks. */
  private static String missingJar() {
    ModuleFinder image = ModuleFinder.ofSystem();
    if (CORE.isNamed()) {
      return image.find(CORE.getName()).isPresent()
          ? "this runtime image lacks it; add io.snes.vector to the modules that jlink links"
          : "its jar is missing; put io.snes:snes-vector on the module path";
    }
    return "its jar is missing; put io.snes:snes-vector on the class path and "
        + (image.find(INCUBATOR).isPresent()
            ? "start java with --add-modules " + INCUBATOR
            : "add " + INCUBATOR + " to the modules that jlink links");
  }
}
