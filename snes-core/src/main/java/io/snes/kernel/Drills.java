package io.snes.kernel;

import static io.snes.kernel.Algebra.padded;
import static io.snes.kernel.Noise.BLOCK;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** Every operation of a kernel on dummy data, for the {@link WarmUp} to repeat and time. */
final class Drills {
  /**
   * The JIT throws its code away at a branch that it has not seen, so each drill takes a long, a
   * ragged and a tiny row.
   */
  private static final int[] WIDTHS = {BLOCK / 2, 45, 1};

  /** One more than the vector kernel sums at once. */
  private static final int ROWS = 5;

  private Drills() {}

  /** Returns drills for this thread, which take microseconds and keep their data finite. */
  static List<Consumer<Kernel>> all() {
    Scratch scratch = Scratch.get();
    double[] mean = filled(0);
    double[] sigma = filled(1);
    double[] z = filled(0);
    double[] bent = filled(0);
    float[] s = new float[ROWS * BLOCK];
    float[] floats = new float[BLOCK];
    double[][] four = new double[4][BLOCK];
    float[][] fourFloats = new float[4][BLOCK];
    float[] utilities = new float[ROWS];
    Box box = new Box(filled(0), filled(8), filled(1));
    Kernel.Step still = new Kernel.Step(0, 0, Kernel.MIN_SIGMA, Kernel.MAX_SIGMA);
    List<Consumer<Kernel>> drills = new ArrayList<>();
    drills.add(atEachWidth((k, n) -> k.normals(n, Noise.wholeGroups(n), s, 0, scratch)));
    drills.add(atEachWidth((k, n) -> k.sample(mean, sigma, 0, n, s, 0, z, 0)));
    drills.add(atEachWidth((k, n) -> k.sampleFloats(mean, sigma, 0, n, s, 0, floats, 0)));
    drills.add(atEachWidth((k, n) -> k.sampleFour(mean, sigma, 0, n, s, 0, BLOCK, four)));
    drills.add(
        atEachWidth((k, n) -> k.sampleFourFloats(mean, sigma, 0, n, s, 0, BLOCK, fourFloats)));
    drills.add(atEachWidth((k, n) -> k.fold(box, 0, n, bent, 0)));
    drills.add(atEachWidth((k, n) -> k.round(box.lower, box.upper, 0, n, z, 0)));
    drills.add(atEachWidth((k, n) -> k.exponentiate(box.lower, box.margin, 0, n, z, 0)));
    drills.add(atEachWidth((k, n) -> k.narrow(z, 0, n, floats, 0)));
    drills.add(atEachWidth((k, n) -> k.accumulate(s, 0, n, ROWS, utilities, 0, scratch)));
    drills.add(atEachWidth((k, n) -> k.carry(n, scratch)));
    drills.add(
        atEachWidth((k, n) -> k.update(mean, sigma, 0, n, scratch.gMean, scratch.gSigma, still)));
    double[][] rows = Algebra.matrix(ROWS, BLOCK);
    drills.add(
        atEachWidth((k, n) -> k.algebra().combine(rows, 0, n % ROWS, mean, 0, padded(n), z)));
    drills.add(atEachWidth((k, n) -> k.algebra().project(rows, ROWS, mean, padded(n), z)));
    drills.add(atEachWidth((k, n) -> k.algebra().widen(s, padded(n), z, 0)));
    return drills;
  }

  private static Consumer<Kernel> atEachWidth(ObjIntConsumer<Kernel> operation) {
    return kernel -> {
      for (int width : WIDTHS) {
        operation.accept(kernel, width);
      }
    };
  }

  private static double[] filled(double value) {
    double[] values = new double[BLOCK];
    Arrays.fill(values, value);
    return values;
  }
}
