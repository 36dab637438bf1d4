package io.snes.vector;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.snes.kernel.Kernel;
import io.snes.kernel.KernelProvider;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;

/**
 * Offers the vector kernel where HotSpot's C2 compiler turns it into vector instructions. Anywhere
 * else the Vector API allocates an object per operation, and is far slower than plain loops.
 */
public final class VectorKernelProvider implements KernelProvider {
  /** Called by {@link java.util.ServiceLoader}. */
  public VectorKernelProvider() {}

  @Override
  public Optional<String> obstacle() {
    for (String module : List.of("jdk.incubator.vector", "jdk.management")) {
      if (ModuleLayer.boot().findModule(module).isEmpty()) {
        return Optional.of(
            "the module %s is not loaded; start java with --add-modules %s"
                .formatted(module, module));
      }
    }
    if (!System.getProperty("java.vm.name", "").contains("Server VM")
        || flag("UseJVMCICompiler").equals("true")) {
      return Optional.of("this JVM does not use the C2 compiler; run on an OpenJDK HotSpot JVM");
    }
    if (flag("UseCompiler").equals("false")
        || flag("CompilationMode").equals("quick-only")
        || (flag("TieredCompilation").equals("true") && !flag("TieredStopAtLevel").equals("4"))) {
      return Optional.of(
          "the C2 compiler is off; remove -XX:TieredStopAtLevel, -XX:CompilationMode or -Xint"
              + " from the JVM's options");
    }
    // Without AVX2, x86 lacks intrinsics for some of the conversions and integer operations.
    if (Width.BITS < 128 || List.of("0", "1").contains(flag("UseAVX"))) {
      return Optional.of(
          "vectors are too narrow; it takes 128 bits, and AVX2 on x86, so remove any"
              + " -XX:MaxVectorSize or -XX:UseAVX option, or use a newer CPU");
    }
    return Optional.empty();
  }

  @Override
  public Kernel kernel() {
    return VectorKernel.INSTANCE;
  }

  /** Returns the value of a HotSpot option, or "" if this build has no such option. */
  private static String flag(String name) {
    try {
      return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
          .getVMOption(name)
          .getValue();
    } catch (IllegalArgumentException absent) {
      return "";
    }
  }
}
