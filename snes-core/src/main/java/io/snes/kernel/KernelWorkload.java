package io.snes.kernel;

import static io.snes.kernel.Algebra.padded;
import static io.snes.kernel.NormalStream.BLOCK;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Calls of each operation on dummy data, for one thread to repeat and time in a {@link WarmUp}. */
final class KernelWorkload {
  /** One more than the vector kernel sums at once. */
  private static final int ROWS = 5;

  /** A short row, with a tail at any width. */
  private static final int SHORT = 11;

  /** One call on so many coordinates, from none to a block. */
  @FunctionalInterface
  interface Call {
    void run(Kernel kernel, int width);
  }

  private final Scratch scratch = Scratch.get();
  private final double[] mean = filled(0);
  private final double[] sigma = filled(1);
  private final double[] z = filled(0);
  private final float[] s = new float[ROWS * BLOCK];
  private final float[] floats = new float[BLOCK];

  /** Returns calls that keep their data finite, and reach every vector loop of the operations. */
  List<Call> of(Set<Operation> operations) {
    List<Call> calls = new ArrayList<>();
    for (Operation operation : operations) {
      calls.addAll(callsOf(operation));
    }
    return calls;
  }

  private List<Call> callsOf(Operation operation) {
    return switch (operation) {
      case NORMALS -> List.of((k, n) -> k.normals(n, NormalStream.wholeGroups(n), s, 0, scratch));
      case SAMPLE -> List.of((k, n) -> k.sample(mean, sigma, 0, n, s, 0, z, 0));
      case SAMPLE_ROUNDED -> List.of((k, n) -> k.sampleRounded(mean, sigma, 0, n, s, 0, floats, 0));
      case SAMPLE_FLOATS -> sampleFloats();
      case SAMPLE_FOUR -> {
        double[][] four = new double[4][BLOCK];
        yield List.of((k, n) -> k.sampleFour(mean, sigma, 0, n, s, 0, four, 0, 0));
      }
      case SAMPLE_COLUMNS -> {
        double[][] none = {};
        double[][] many = new double[SHORT][SHORT];
        yield List.of((k, n) -> k.sampleColumns(mean, sigma, SHORT, s, 0, n == 0 ? none : many));
      }
      case SAMPLE_COLUMNS_ROUNDED -> {
        float[][] none = {};
        float[][] many = new float[SHORT][SHORT];
        yield List.of(
            (k, n) -> k.sampleColumnsRounded(mean, sigma, SHORT, s, 0, n == 0 ? none : many));
      }
      case FOLD -> fold();
      case ROUND -> List.of((k, n) -> k.round(mean, sigma, 0, n, z, 0));
      case EXPONENTIATE -> List.of((k, n) -> k.exponentiate(mean, sigma, 0, n, z, 0));
      case NARROW -> List.of((k, n) -> k.narrow(z, 0, n, floats, 0));
      case GRADIENTS -> gradients();
      case UPDATE -> update();
      case ALGEBRA -> algebra();
    };
  }

  private List<Call> sampleFloats() {
    float[] ones = new float[BLOCK];
    Arrays.fill(ones, 1);
    return List.of(
        (k, n) -> k.sampleFloats(ones, ones, 0, n, s, 0, floats, 0),
        (k, n) -> floats[0] = k.floatsSuffice(ones, ones, 0, n) ? 1 : 0);
  }

  private List<Call> fold() {
    double[] upper = filled(8);
    upper[0] = 9;
    Box box = new Box(filled(0), upper, filled(1));
    Box cube = new Box(filled(0), filled(8), filled(1));
    double[] y = filled(0);
    return List.of((k, n) -> k.fold(box, 0, n, y, 0), (k, n) -> k.fold(cube, 0, n, y, 0));
  }

  private List<Call> gradients() {
    float[] utilities = new float[ROWS];
    return List.of(
        (k, n) -> k.clearSums(n, 0, scratch),
        (k, n) -> k.accumulate(s, 0, n, ROWS, utilities, 0, scratch),
        (k, n) -> k.carry(n, scratch));
  }

  private List<Call> update() {
    Kernel.Step still = new Kernel.Step(0, 0, Kernel.MIN_SIGMA, Kernel.MAX_SIGMA);
    return List.of((k, n) -> k.update(mean, sigma, 0, n, scratch.gMean, scratch.gSigma, still));
  }

  private List<Call> algebra() {
    double[][] rows = Algebra.matrix(ROWS, BLOCK);
    float[][] floatRows = new float[ROWS][BLOCK];
    float[][] sums = new float[ROWS][BLOCK];
    double[][] products = new double[ROWS][ROWS];
    return List.of(
        (k, n) -> k.algebra().combine(rows, 0, ROWS, mean, 0, padded(n), z),
        (k, n) ->
            k.algebra().combineEach(floatRows, ROWS, floatRows, NormalStream.wholeGroups(n), sums),
        (k, n) ->
            k.algebra().projectEach(floatRows, ROWS, sums, NormalStream.wholeGroups(n), products),
        (k, n) -> k.algebra().project(rows, ROWS, mean, padded(n), z),
        (k, n) -> k.algebra().widen(s, padded(n), z, 0));
  }

  private static double[] filled(double value) {
    double[] values = new double[BLOCK];
    Arrays.fill(values, value);
    return values;
  }
}
