package io.snes.space;

import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.input.Checks;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The variables that pick one of several <em>options</em>, with no order between those. Choices are
 * numbered from 0 in the order of their coordinates, and so are the options of each. The variables
 * that are no choices are called <em>ordered</em>.
 */
public final class Choices {
  private static final Section SECTION = new Section("choices", 1);

  /** Every option must be tried, so more options than this would take too many calls. */
  private static final int MAX_OPTIONS = 10_000;

  /** Up to here, doubles tell whole numbers well apart. */
  private static final double MAX_VALUE = 1e15;

  private final Domain domain;

  // By choice.
  private final int[] coordinates;
  private final double[] firstValues;

  /** By coordinate. */
  private final int[] places;

  public Choices(Domain domain) {
    this.domain = domain;
    this.coordinates = domain.choices().toArray();
    this.firstValues = Arrays.stream(coordinates).mapToDouble(domain::least).toArray();
    this.places = new int[domain.dimension()];
    for (int i = 0, choice = 0, ordered = 0; i < places.length; i++) {
      places[i] = isChoice(i) ? choice++ : ordered++;
    }
  }

  /** Refuses a coordinate that makes no sense as a choice. */
  static void check(Domain domain, int i) {
    double options = domain.greatest(i) - domain.least(i) + 1;
    if (domain.logs().contains(i)) {
      throw refusal(i, "its options have no order, and it cannot be on a log scale");
    }
    if (!(domain.least(i) >= -MAX_VALUE && domain.greatest(i) <= MAX_VALUE)) {
      throw refusal(
          i, "it needs finite bounds, within +-1e15: their whole numbers are its options");
    }
    if (options < 1) {
      throw refusal(i, "its bounds must hold a whole number");
    }
    if (options > MAX_OPTIONS) {
      throw refusal(
          i,
          "its bounds may hold at most %s whole numbers, not %s; if they have an order, use integers"
              .formatted(MAX_OPTIONS, (long) options));
    }
  }

  private static IllegalArgumentException refusal(int i, String reason) {
    return new IllegalArgumentException("coordinate " + i + " is a choice, so " + reason);
  }

  /** Returns the number of all variables, choices and ordered ones. */
  public int dimension() {
    return domain.dimension();
  }

  public int count() {
    return coordinates.length;
  }

  public boolean isChoice(int i) {
    return domain.isChoice(i);
  }

  /** Returns a coordinate's number among the choices, or else among the ordered variables. */
  public int placeOf(int i) {
    return places[i];
  }

  /** Returns the number of options that a choice has. */
  public int options(int choice) {
    int i = coordinates[choice];
    return (int) (domain.greatest(i) - domain.least(i)) + 1;
  }

  /** Returns the number of options of all choices together. */
  public long allOptions() {
    return IntStream.range(0, count()).mapToLong(this::options).sum();
  }

  /** Returns the whole number that stands for an option in a point. */
  public double value(int choice, int option) {
    return firstValues[choice] + option;
  }

  /** Returns the option that a point has for each choice. */
  public int[] optionsOf(double[] point) {
    int[] options = new int[count()];
    Arrays.setAll(options, choice -> (int) (point[coordinates[choice]] - value(choice, 0)));
    return options;
  }

  /** Returns the choices, fixed at one option each. That completes ordered variables to a point. */
  public FixedVariables fixedAt(int[] options) {
    double[] values = new double[count()];
    Arrays.setAll(values, choice -> value(choice, options[choice]));
    return new FixedVariables(domain.dimension(), coordinates, values);
  }

  private FixedVariables atFirstOptions() {
    return new FixedVariables(dimension(), coordinates, firstValues);
  }

  /** Says whether there is any variable besides the choices. */
  public boolean hasOrdered() {
    return count() < domain.dimension();
  }

  /**
   * Returns the ordered variables. If there are none, it has one dummy variable that no point
   * shows.
   */
  public Domain orderedDomain() {
    double[] zero = {0};
    return hasOrdered()
        ? atFirstOptions().removeFrom(domain)
        : Domain.around(zero).withBounds(zero, zero);
  }

  /** Returns a point of the {@link #orderedDomain}, as a new array. */
  public double[] orderedPart(double[] point) {
    return hasOrdered() ? atFirstOptions().removeFrom(point) : new double[1];
  }

  /** Turns a function of all coordinates into one of those of the {@link #orderedDomain}. */
  public IntToDoubleFunction orderedPart(IntToDoubleFunction ofAll) {
    double[] all = new double[dimension()];
    Arrays.setAll(all, ofAll);
    double[] ordered = orderedPart(all);
    return place -> ordered[place];
  }

  /** Saves which of a domain's whole numbers are choices, if any are. */
  public static void write(SectionWriter sections, Domain domain) throws IOException {
    if (domain.hasChoices()) {
      sections.write(SECTION, out -> out.integers(domain.choices().toArray()));
    }
  }

  /** Returns the coordinates that were saved as choices. */
  public static int[] read(Sections sections) throws IOException {
    return sections.readIfKnown(SECTION, in -> in.integers("choices")).orElse(new int[0]);
  }

  /** Returns a domain that was read, with the choices that were saved beside it. */
  public static Domain restore(Domain domain, int[] coordinates) {
    Domain restored = domain.withIntegersAsChoices(coordinates);
    for (int i : coordinates) {
      Checks.require(domain.integers().contains(i), "a choice", i, "a whole number's coordinate");
    }
    return restored;
  }
}
