package io.snes.space;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The variables whose bounds leave them one value. They are taken out before the search sees the
 * problem, so that they cost no evaluations, and are put back into every point that the user sees.
 */
public final class FixedVariables {
  /** For a problem in which every variable is searched. */
  public static final FixedVariables NONE = new FixedVariables(0, new int[0], new double[0]);

  /** The number of all variables, fixed and free. */
  private final int dimension;

  /** In ascending order. */
  private final int[] coordinates;

  private final double[] values;

  FixedVariables(int dimension, int[] coordinates, double[] values) {
    this.dimension = dimension;
    this.coordinates = coordinates;
    this.values = values;
  }

  /** Finds a domain's fixed variables. If all are, the first stays, since a search needs one. */
  public static FixedVariables of(Domain domain) {
    if (domain.lower() == null) {
      return NONE;
    }
    int d = domain.dimension();
    int[] all = IntStream.range(0, d).filter(domain::isFixed).toArray();
    int[] coordinates = all.length == d ? Arrays.copyOfRange(all, 1, d) : all;
    double[] values = Arrays.stream(coordinates).mapToDouble(i -> domain.start()[i]).toArray();
    return new FixedVariables(d, coordinates, values);
  }

  public int count() {
    return coordinates.length;
  }

  private IntStream free() {
    return IntStream.range(0, dimension).filter(i -> Arrays.binarySearch(coordinates, i) < 0);
  }

  /** Returns the user's number of each free variable. */
  public int[] numbersOf(int[] free) {
    int[] all = count() == 0 ? null : free().toArray();
    return all == null ? free : Arrays.stream(free).map(i -> all[i]).toArray();
  }

  /** Returns the domain of the free variables. */
  public Domain removeFrom(Domain domain) {
    if (count() == 0) {
      return domain;
    }
    int[] free = free().toArray();
    Domain rest =
        Domain.around(removeFrom(domain.start()))
            .withSigma(Arrays.stream(free).mapToDouble(domain::sigma).toArray());
    double[] lower = removeFrom(Objects.requireNonNull(domain.lower()));
    double[] upper = removeFrom(Objects.requireNonNull(domain.upper()));
    // Bounds that were there only to fix variables would cost time in every generation.
    boolean bounded =
        Arrays.stream(lower).anyMatch(Double::isFinite)
            || Arrays.stream(upper).anyMatch(Double::isFinite);
    return (bounded ? rest.withBounds(lower, upper) : rest)
        .withIntegers(placesOf(domain.integers(), free))
        .withIntegersAsChoices(placesOf(domain.choices(), free))
        .withLogScale(placesOf(domain.logs(), free));
  }

  private static int[] placesOf(NamedCoordinates subset, int[] free) {
    return IntStream.range(0, free.length).filter(at -> subset.contains(free[at])).toArray();
  }

  /** Returns the free variables of a point, as a new array. */
  public double[] removeFrom(double[] point) {
    double[] free = new double[point.length - count()];
    for (int j = 0, begin = 0; j <= count(); j++) {
      int end = j < count() ? coordinates[j] : point.length;
      System.arraycopy(point, begin, free, begin - j, end - begin);
      begin = end + 1;
    }
    return free;
  }

  /** Returns the point that has these free variables. If none is fixed, it is the same array. */
  public double[] complete(double[] free) {
    if (count() == 0) {
      return free;
    }
    double[] point = Arrays.copyOf(free, dimension);
    insertInto(point);
    return point;
  }

  /** As {@link #complete}, with zero for each fixed variable. */
  public double[] completeWithZeros(double[] free) {
    return new FixedVariables(dimension, coordinates, new double[count()]).complete(free);
  }

  /** Turns an array that begins with the free variables into the whole point. */
  public void insertInto(double[] point) {
    if (count() > 0) {
      insertInto(point, 0);
    }
  }

  /** Turns rows of free variables, which lie end to end, into rows of whole points. */
  public void insertIntoRows(double[] matrix, int rows) {
    int width = dimension - count();
    for (int row = rows - 1; count() > 0 && row >= 0; row--) {
      System.arraycopy(matrix, row * width, matrix, row * dimension, width);
      insertInto(matrix, row * dimension);
    }
  }

  private void insertInto(double[] point, int at) {
    spread(point, at);
    for (int j = 0; j < count(); j++) {
      point[at + coordinates[j]] = values[j];
    }
  }

  /** As {@link #insertInto(double[])}. A fixed value that no float has is refused. */
  public void insertInto(float[] point) {
    spread(point, 0);
    for (int j = 0; j < count(); j++) {
      int i = coordinates[j];
      point[i] = (float) values[j];
      if (point[i] != values[j]) {
        throw new IllegalArgumentException(
            "no float lies between lower[%s] = %s and upper[%s] = %s"
                .formatted(i, values[j], i, values[j]));
      }
    }
  }

  /** Moves each stretch of free variables to its place in an array, the last one first. */
  private void spread(Object array, int at) {
    for (int j = count() - 1, end = dimension; j >= 0; end = coordinates[j--]) {
      int begin = coordinates[j] + 1;
      if (begin < end) {
        System.arraycopy(array, at + begin - (j + 1), array, at + begin, end - begin);
      }
    }
  }

  public void write(Output out) throws IOException {
    out.integers(coordinates);
    out.reals(values);
  }

  /** Reads the fixed variables of a problem with so many free ones. */
  public static FixedVariables read(Input in, int free) throws IOException {
    int[] coordinates = in.integers("fixed coordinates");
    double[] values = in.reals("fixed values", coordinates.length);
    return new FixedVariables(free + coordinates.length, coordinates, values);
  }
}
