package io.snes.kernel;

import static io.snes.kernel.Algebra.padded;
import static io.snes.kernel.NormalStream.BLOCK;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Every operation of a kernel on dummy data, for the {@link WarmUp} to repeat and time. */
final class KernelWorkload {
  /** One more than the vector kernel sums at once. */
  private static final int ROWS = 5;

  /** A short row, with a tail at any width. */
  private static final int SHORT = 11;

  /** One operation on so many coordinates, from none to a block. */
  @FunctionalInterface
  interface Drill {
    void run(Kernel kernel, int width);
  }

  private KernelWorkload() {}

  /**
   * Returns drills for this thread, which keep their data finite, and call every loop at any width.
   */
  static List<Drill> all() {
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
    Box cube = new Box(filled(0), filled(8), filled(1));
    Box box =
        new Box(filled(0), IntStream.range(8, 8 + BLOCK).asDoubleStream().toArray(), filled(1));
    Kernel.Step still = new Kernel.Step(0, 0, Kernel.MIN_SIGMA, Kernel.MAX_SIGMA);
    List<Drill> drills = new ArrayList<>();
    drills.add((k, n) -> k.normals(n, NormalStream.wholeGroups(n), s, 0, scratch));
    drills.add((k, n) -> k.sample(mean, sigma, 0, n, s, 0, z, 0));
    drills.add((k, n) -> k.sampleFloats(mean, sigma, 0, n, s, 0, floats, 0));
    drills.add((k, n) -> k.sampleBunch(mean, sigma, 0, n, s, 0, four, 0, 0));
    drills.add((k, n) -> k.sampleBunchFloats(mean, sigma, 0, n, s, 0, fourFloats));
    // Short rows are formed by columns, so there it is the number of rows that varies.
    double[][][] many = {{}, new double[SHORT][SHORT]};
    float[][][] manyFloats = {{}, new float[SHORT][SHORT]};
    drills.add((k, n) -> k.sampleBunch(mean, sigma, 0, SHORT, s, 0, many[Math.min(n, 1)], 0, 0));
    drills.add(
        (k, n) -> k.sampleBunchFloats(mean, sigma, 0, SHORT, s, 0, manyFloats[Math.min(n, 1)]));
    drills.add((k, n) -> k.fold(box, 0, n, bent, 0));
    drills.add((k, n) -> k.fold(cube, 0, n, bent, 0));
    drills.add((k, n) -> k.round(box.lower, box.upper, 0, n, z, 0));
    drills.add((k, n) -> k.exponentiate(box.lower, box.margin, 0, n, z, 0));
    drills.add((k, n) -> k.narrow(z, 0, n, floats, 0));
    drills.add((k, n) -> k.clearSums(n, 0, scratch));
    drills.add((k, n) -> k.accumulate(s, 0, n, ROWS, utilities, 0, scratch));
    drills.add((k, n) -> k.carry(n, scratch));
    drills.add((k, n) -> k.update(mean, sigma, 0, n, scratch.gMean, scratch.gSigma, still));
    double[][] rows = Algebra.matrix(ROWS, BLOCK);
    drills.add((k, n) -> k.algebra().combine(rows, 0, ROWS, mean, 0, padded(n), z));
    double[][] sums = Algebra.matrix(ROWS, BLOCK);
    drills.add((k, n) -> k.algebra().combineEach(rows, 0, ROWS, rows, padded(n), sums));
    drills.add((k, n) -> k.algebra().project(rows, ROWS, mean, padded(n), z));
    drills.add((k, n) -> k.algebra().widen(s, padded(n), z, 0));
    return drills;
  }

  private static double[] filled(double value) {
    double[] values = new double[BLOCK];
    Arrays.fill(values, value);
    return values;
  }
}
