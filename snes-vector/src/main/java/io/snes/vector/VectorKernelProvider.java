package io.snes.vector;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.snes.kernel.Kernel;
import io.snes.kernel.KernelProvider;
import java.lang.management.ManagementFactory;
import java.lang.module.ModuleFinder;
import java.util.List;
import java.util.Optional;

/**
 * Offers the vector kernel, unless a module or an option plainly rules it out. Whether it is fast
 * here is for a measurement to say.
 */
public final class VectorKernelProvider implements KernelProvider {
  /** Called by {@link java.util.ServiceLoader}. */
  public VectorKernelProvider() {}

  @Override
  public Optional<String> obstacle() {
    for (String module : List.of("jdk.incubator.vector", "jdk.management")) {
      if (ModuleLayer.boot().findModule(module).isEmpty()) {
        return Optional.of(missing(module));
      }
    }
    if (flag("UseCompiler").equals("false")
        || flag("CompilationMode").equals("quick-only")
        || (flag("TieredCompilation").equals("true") && !flag("TieredStopAtLevel").equals("4"))) {
      return Optional.of(
          "the C2 compiler is off; remove -XX:TieredStopAtLevel, -XX:CompilationMode or -Xint"
              + " from the JVM's options");
    }
    if (Width.BITS < 128) {
      return Optional.of(
          "vectors are too narrow; it takes 128 bits, so remove any -XX:MaxVectorSize option");
    }
    return Optional.empty();
  }

  private static String missing(String module) {
    // A JVM does not start if it is asked for a module that it lacks.
    return ModuleFinder.ofSystem().find(module).isPresent()
        ? "the module %s is not loaded; start java with --add-modules %s".formatted(module, module)
        : "this runtime image lacks the module %s; add it to the modules that jlink links"
            .formatted(module);
  }

  @Override
  public Kernel kernel() {
    return VectorKernel.INSTANCE;
  }

  /** Returns the value of a HotSpot option, or "" if this JVM has no such option. */
  private static String flag(String name) {
    try {
      var hotSpot = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      return hotSpot == null ? "" : hotSpot.getVMOption(name).getValue();
    } catch (IllegalArgumentException absent) {
      return "";
    }
  }
}
