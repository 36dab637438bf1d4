package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Probes;
import java.io.IOException;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The first half of a check: chosen points around the best one, the <em>anchor</em>. The
 * distribution stands still meanwhile.
 */
public final class LocalProbe {
  /** In the order in which they come. */
  private enum Stage {
    ZEROS,
    AXES,
    PATH
  }

  /** What the probes have shown. */
  public enum Outcome {
    UNDECIDED,
    /** The search is closing in on something very small, but not on zero. */
    NOT_ZERO,
    WAY_DOWN,
    /** No step changes anything. */
    PLATEAU,
    /** No step gains, and some lose. */
    MINIMUM
  }

  /** A gain within this many units is what a last generation leaves, and no way down. */
  private static final double NEARBY = 4;

  private final Lengths lengths;

  /** Where the search came from, for a step along its path. */
  private final double[] origin;

  private final double zeroScale;
  private Stage stage;
  private double[] anchor;
  private double anchorCost;
  private Zeros zeros = new Zeros();
  private StepSearch ladder;
  private boolean wallSeen;

  private LocalProbe(
      Lengths lengths,
      double[] anchor,
      double anchorCost,
      double[] origin,
      double zeroScale,
      long groups,
      Stage stage) {
    this.lengths = lengths;
    this.anchor = anchor;
    this.anchorCost = anchorCost;
    this.origin = origin;
    this.zeroScale = zeroScale;
    this.ladder = new StepSearch((int) Math.min(groups, anchor.length));
    this.stage = stage;
  }

  /** Returns the probes of an ending. The axes are tried in so many groups, or each alone. */
  static LocalProbe ofEnding(
      Lengths lengths,
      double[] anchor,
      double cost,
      double[] origin,
      double zeroScale,
      long groups) {
    Stage first = Zeros.areInSight(lengths, zeroScale) ? Stage.ZEROS : Stage.AXES;
    return new LocalProbe(lengths, anchor, cost, origin, zeroScale, groups, first);
  }

  /** Returns the probes that measure how far the optimum has moved from the anchor. */
  static LocalProbe ofChange(
      Lengths lengths, double[] anchor, double cost, double[] origin, int groups) {
    return new LocalProbe(lengths, anchor, cost, origin, 1, groups, Stage.AXES);
  }

  public Probes probes(int size) {
    return switch (stage) {
      case ZEROS -> zeros.probes(size, lengths, zeroScale, anchor, LocalProbe::sign);
      case AXES, PATH -> ladder.probes(size, lengths, anchor, direction());
    };
  }

  /** Gives the coordinates of a group signs without a pattern. */
  private static double sign(int i) {
    return (Long.bitCount(i * 0x9e3779b97f4a7c15L) & 1) == 0 ? 1 : -1;
  }

  private IntToDoubleFunction direction() {
    if (stage == Stage.AXES) {
      return i -> sign(i) * lengths.unit(i, anchor);
    }
    double units = pathInUnits();
    return i -> path(i) / units;
  }

  private double path(int i) {
    return lengths.sampleOf(i, anchor) - lengths.sampleOf(i, origin);
  }

  private double pathInUnits() {
    return IntStream.range(0, anchor.length)
        .mapToDouble(i -> path(i) == 0 ? 0 : Math.abs(path(i)) / lengths.unit(i, anchor))
        .max()
        .orElseThrow();
  }

  /** Takes the costs of the last probes; NaN for one that broke a constraint. */
  public Outcome observe(double[] costs, StopSettings rules) {
    return switch (stage) {
      case ZEROS -> observeZeros(costs, rules);
      case AXES, PATH -> observeSteps(costs, rules);
    };
  }

  private Outcome observeZeros(double[] costs, StopSettings rules) {
    zeros.observe(costs, anchorCost, rules);
    if (zeros.isRefuted()) {
      return Outcome.NOT_ZERO;
    }
    if (zeros.isDone()) {
      anchor = Zeros.snap(anchor, lengths, zeroScale);
      anchorCost = zeros.cost();
      stage = Stage.AXES;
    }
    return Outcome.UNDECIDED;
  }

  private Outcome observeSteps(double[] costs, StopSettings rules) {
    IntToDoubleFunction extents =
        stage == Stage.AXES ? this::extentInUnits : g -> pathInUnits() * 0x1p-30;
    ladder.observe(costs, anchorCost, Lengths.margin(anchorCost, rules), extents);
    if (!ladder.isDone()) {
      return Outcome.UNDECIDED;
    }
    if (IntStream.range(0, anchor.length).anyMatch(this::leadsDown)) {
      return Outcome.WAY_DOWN;
    }
    wallSeen |= ladder.hasSeenWall();
    if (stage == Stage.AXES && pathInUnits() > NEARBY && pathInUnits() < Double.POSITIVE_INFINITY) {
      stage = Stage.PATH;
      ladder = new StepSearch(1);
      return Outcome.UNDECIDED;
    }
    return wallSeen ? Outcome.MINIMUM : Outcome.PLATEAU;
  }

  private double extentInUnits(int i) {
    double unit = lengths.unit(i, anchor);
    return unit == 0 ? 0 : lengths.extent(i) / unit;
  }

  private boolean leadsDown(int i) {
    return ladder.distance(i) > (stage == Stage.AXES && lengths.isInteger(i) ? 0 : NEARBY);
  }

  /** Returns how far each coordinate has to go on the way down that was found. */
  IntToDoubleFunction stepsDown() {
    IntToDoubleFunction direction = direction();
    return i -> ladder.distance(i) * Math.abs(direction.applyAsDouble(i));
  }

  /**
   * Returns sigmas that suit the way down after a change of objective. They keep the proportions
   * that were learned, unless a coordinate needs far more.
   */
  public double[] sigmaForChange() {
    IntToDoubleFunction steps = stepsDown();
    double common = ladder.typicalDistance();
    double[] sigma = lengths.distribution().sigmas();
    for (int i = 0; i < sigma.length; i++) {
      double own = steps.applyAsDouble(i);
      double inProportion =
          Math.min(common * lengths.unit(i, anchor), Math.max(own, lengths.extent(i)));
      double widened = Math.max(sigma[i], inProportion);
      sigma[i] = own > StepSearch.STRIDE * widened ? own : widened;
    }
    return sigma;
  }

  double[] anchor() {
    return anchor;
  }

  double anchorCost() {
    return anchorCost;
  }

  public void write(Output out) throws IOException {
    out.reals(anchor);
    out.real(anchorCost);
    out.choice(stage);
    zeros.write(out);
    ladder.write(out);
    out.flag(wallSeen);
  }

  static LocalProbe read(Input in, Lengths lengths, double[] origin, double zeroScale)
      throws IOException {
    int d = lengths.dimension();
    LocalProbe probing =
        new LocalProbe(
            lengths, in.finiteReals("anchor", d), in.real(), origin, zeroScale, 1, Stage.AXES);
    probing.stage = in.choice(Stage.values(), "stage");
    probing.zeros = Zeros.read(in);
    probing.ladder = StepSearch.read(in, d);
    probing.wallSeen = in.flag("wallSeen");
    return probing;
  }
}
