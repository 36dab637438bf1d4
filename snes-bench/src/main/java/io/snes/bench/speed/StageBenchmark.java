package io.snes.bench.speed;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.Backend;
import io.snes.kernel.Box;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import io.snes.kernel.ScalarKernel;
import io.snes.kernel.Scratch;
import io.snes.vector.VectorKernelProvider;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Each stage of a kernel on one block in the cache. One operation is one value. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OperationsPerInvocation(BLOCK)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class StageBenchmark {
  private static final int ROWS = 4;

  @Param({"VECTOR", "SCALAR"})
  public Backend backend;

  private final Workload block = new Workload(BLOCK, ROWS, 1);
  private final Scratch scratch = Scratch.get();
  private final float[] normals = new float[ROWS * BLOCK + NormalStream.GROUP];
  private final float[] utilities = {0.5f, 0.1f, -0.3f, -0.3f};
  private final double[] mean = block.filled(1);
  private final double[] sigma = block.filled(1);
  private final double[] z = block.filled(1);
  private final double[] gMean = block.filled(0);
  private final double[] gSigma = block.filled(0);
  private final Box box = new Box(block.filled(1), block.filled(9), block.filled(1));
  private final Kernel.Step step = new Kernel.Step(0, 0, Kernel.MIN_SIGMA, Kernel.MAX_SIGMA);
  private Kernel kernel;
  private long key;

  /** A field, so that the JIT does not compile for one length as it could not in the library. */
  private int count;

  @Setup
  public void drawNormals() {
    kernel = backend == Backend.VECTOR ? new VectorKernelProvider().kernel() : new ScalarKernel();
    count = BLOCK;
    for (int row = 0; row < ROWS; row++) {
      kernel.normals(
          new NormalStream(1, BLOCK).key(0, 0, row), count, normals, row * BLOCK, scratch);
    }
  }

  @Benchmark
  public void normals() {
    kernel.normals(key++, count, normals, 0, scratch);
  }

  @Benchmark
  public void sample() {
    kernel.sample(mean, sigma, 0, count, normals, 0, z, 0);
  }

  @Benchmark
  public void fold() {
    kernel.fold(box, 0, count, z, 0);
  }

  @Benchmark
  public double objective() {
    return Sphere.of(z);
  }

  @Benchmark
  @OperationsPerInvocation(ROWS * BLOCK)
  public void accumulate() {
    kernel.accumulate(normals, 0, count, ROWS, utilities, 0, scratch);
  }

  @Benchmark
  public void update() {
    kernel.update(mean, sigma, 0, count, gMean, gSigma, step);
  }
}
