package io.snes.kernel;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.ones;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.snes.Backend;
import io.snes.ChildJvm;
import io.snes.Snes;
import java.lang.management.ManagementFactory;
import java.util.EnumSet;
import java.util.List;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A boxed vector, or an array per generation, shows as allocation. */
class AllocationTest {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  @ParameterizedTest
  @CsvSource({"64, fresh", "64, spoiled", "64, unused", "32, fresh", "16, fresh"})
  void aGenerationAllocatesAFewSmallObjectsAtMost(int maxVectorBytes, String profiles)
      throws Exception {
    // A JVM of its own has compiled everything by the end, as -Xbatch waits for the compiler.
    List<String> options =
        List.of(
            "--add-modules=jdk.incubator.vector",
            "-Xbatch",
            "-XX:MaxVectorSize=" + maxVectorBytes,
            // A loop that leans on type profiles is boxed in some JVMs, by chance. This makes it
            // certain.
            profiles.equals("unused") ? "-XX:-UseTypeProfile" : "-XX:+UseTypeProfile");
    String output = ChildJvm.output(ChildJvm.command(options, AllocationTest.class, profiles));
    assertThat(Long.parseLong(output.substring(output.lastIndexOf('\n') + 1))).isLessThan(512);
  }

  /** Stands for other libraries in the JVM, which share the JIT's profiles of the Vector API. */
  private static void useEveryWidth() {
    for (int i = 0; i < 50_000; i++) {
      VectorShape shape = VectorShape.forBitSize(64 << (i % 4));
      FloatVector f = FloatVector.fromArray(shape.withLanes(float.class), new float[16], 0);
      f.mul(f).add(1f).sub(2f).div(f).sqrt().mul(2f).intoArray(new float[16], 0);
      DoubleVector x = DoubleVector.fromArray(shape.withLanes(double.class), new double[8], 0);
      x.mul(x)
          .add(x)
          .add(1)
          .sub(x)
          .mul(2)
          .div(x)
          .abs()
          .blend(1, x.lt(2))
          .blend(x, x.lt(x))
          .intoArray(new double[8], 0);
      IntVector n = IntVector.fromArray(shape.withLanes(int.class), new int[16], 0);
      n.add(1).sub(1).or(1).and(3).intoArray(new int[16], 0);
    }
  }

  public static void main(String[] args) {
    if (args[0].equals("spoiled")) {
      useEveryWidth();
    }
    assertThat(bytesPerRoundOfCalls()).isZero();
    System.out.println(bytesPerGeneration());
  }

  /** The workload reaches every loop, whichever mode or interface uses it. */
  private static long bytesPerRoundOfCalls() {
    Kernel vector = Kernels.vectorOnly().forSamples(0);
    long total = 0;
    for (KernelWorkload.Call each : new KernelWorkload().of(EnumSet.allOf(Operation.class))) {
      for (int call = 0; call < 20_000; call++) {
        each.run(vector, call % 500 == 0 ? 131 : 0); // As the warm-up does.
      }
      long bytes = THREADS.getCurrentThreadAllocatedBytes();
      for (int call = 0; call < 1000; call++) {
        each.run(vector, 131);
      }
      total += (THREADS.getCurrentThreadAllocatedBytes() - bytes) / 1000;
    }
    return total;
  }

  private static long bytesPerGeneration() {
    int d = 2100;
    Snes.Builder builder =
        ones(d, true)
            .bounds(filled(d, 0.5), filled(d, 3))
            .sigmaLimits(0.1, 1)
            .backend(Backend.VECTOR);
    Snes snes = builder.build();
    float[] x = new float[d];
    double[] fitness = new double[snes.ask().size()];
    long bytes = 0;
    for (int g = 0; g < 2000; g++) {
      bytes = g == 1000 ? THREADS.getCurrentThreadAllocatedBytes() : bytes;
      for (int k = 0; k < fitness.length; k++) {
        snes.ask().copyTo(k, x);
        fitness[k] = x[0];
      }
      snes.tell(fitness);
    }
    return (THREADS.getCurrentThreadAllocatedBytes() - bytes) / 1000;
  }
}
