package io.snes.stopping.probes;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Probes;
import io.snes.input.Checks;
import io.snes.stopping.Lengths;
import io.snes.stopping.probes.ProbeResult.Plain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the probes around an anchor in turn, until one shows that the ending may be false. The
 * distribution stands still meanwhile. So a checkpoint need only hold the costs so far: reading it
 * replays them, and no probe has a format of its own.
 */
public final class LocalCheck {
  /**
   * What a check is to do.
   *
   * @param groups at most the dimension, at which each axis is tried alone
   * @param size that of a population
   * @param callsGetLost whether the anchor has given NaN as well as its cost
   */
  public record Plan(Anchor anchor, Purpose purpose, int groups, int size, boolean callsGetLost) {}

  /** Which probes there are. */
  public enum Purpose {
    ENDING,
    ENDING_AWAY_FROM_ZERO,
    /** Only the way down is measured, after the objective has changed. */
    CHANGE
  }

  private final Lengths lengths;
  private final Plan plan;
  private final List<double[]> told = new ArrayList<>();

  // The probes in their order. One is made once those before it have been passed.
  private @Nullable ZeroProbe zeros;
  private @Nullable IntegerProbe integers;
  private @Nullable AxisProbe axes;
  private @Nullable Iterator<int[]> toLookBack;

  private Probe probe;
  private Round round;

  public LocalCheck(Lengths lengths, Plan plan) {
    this.lengths = lengths;
    this.plan = plan;
    this.probe = Objects.requireNonNull(nextProbe());
    this.round = new Round(probe.steps(), plan.callsGetLost());
  }

  /** Returns the next population. */
  public Probes probes(int size) {
    return round.population(size, lengths);
  }

  /**
   * Takes the costs of the last population; infinite for a point that broke a constraint.
   *
   * @return null if it needs another
   */
  public @Nullable ProbeResult observe(double[] costs) {
    told.add(costs.clone());
    round.observe(costs);
    if (!round.isDone()) {
      return null;
    }
    ProbeResult result = probe.observe(round.costs());
    if (result == Plain.PASSED) {
      Probe next = nextProbe();
      if (next == null) {
        return levelVariables().length == lengths.dimension() ? Plain.PLATEAU : Plain.PASSED;
      }
      probe = next;
    } else if (result != null) {
      return result;
    }
    round = new Round(probe.steps(), round.callsGetLost());
    return null;
  }

  private @Nullable Probe nextProbe() {
    if (zeros == null
        && integers == null
        && axes == null
        && plan.purpose() == Purpose.ENDING
        && lengths.where(lengths::isNearZero).findAny().isPresent()) {
      zeros = new ZeroProbe(lengths, anchor(), plan.size());
      return zeros;
    }
    if (integers == null && plan.purpose() != Purpose.CHANGE) {
      integers = new IntegerProbe(lengths, anchor());
      if (integers.hasSteps()) {
        return integers;
      }
    }
    if (axes == null) {
      axes = new AxisProbe(lengths, anchor(), plan.groups());
      return axes;
    }
    if (toLookBack == null) {
      toLookBack = waysToLookBack(axes);
    }
    return toLookBack.hasNext() ? new LookBackProbe(lengths, anchor(), toLookBack.next()) : null;
  }

  /** Returns the variables that are far out together, and then singly each that is on a plateau. */
  private Iterator<int[]> waysToLookBack(AxisProbe finished) {
    int[] farOut = lengths.farOut(anchor().point());
    Stream<int[]> singly =
        lengths
            .where(
                i ->
                    finished.isLevelToOneSide(i)
                        || (finished.isLevel(i) && Arrays.binarySearch(farOut, i) >= 0))
            .limit(plan.groups())
            .mapToObj(i -> new int[] {i});
    return Stream.concat(Stream.of(farOut), singly)
        .filter(variables -> variables.length > 0 && plan.purpose() != Purpose.CHANGE)
        .toList()
        .iterator();
  }

  /** Returns the anchor, with any zeros that have been confirmed. */
  public Anchor anchor() {
    return zeros == null ? plan.anchor() : zeros.anchor();
  }

  // What the probes have found, once they have all been passed.

  /** Returns the single changes of an integer or a choice, the least bad first. */
  public List<Neighbour> neighbours() {
    return integers == null ? List.of() : integers.neighbours();
  }

  /** Returns the variables in which no step changed anything. */
  public int[] levelVariables() {
    return lengths.where(Objects.requireNonNull(axes)::isLevel).toArray();
  }

  /** Returns sigmas that suit the way down after a change of the objective. */
  public double[] sigmaAfterChange() {
    return Objects.requireNonNull(axes).sigmaAfterChange();
  }

  public void write(Output out) throws IOException {
    plan.anchor().write(out);
    out.choice(plan.purpose());
    out.integer(plan.groups());
    out.integer(plan.size());
    out.flag(plan.callsGetLost());
    out.integer(told.size());
    for (double[] costs : told) {
      out.reals(costs);
    }
  }

  public static LocalCheck read(Input in, Lengths lengths) throws IOException {
    Plan plan =
        new Plan(
            Anchor.read(in, lengths.dimension()),
            in.choice(Purpose.values(), "purpose of the probes"),
            (int) Checks.atLeast(1, "groups", in.upTo(lengths.dimension(), "groups")),
            (int) Checks.atLeast(2, "probes at once", in.smallCount("probes at once")),
            in.flag("callsGetLost"));
    LocalCheck check = new LocalCheck(lengths, plan);
    for (int left = in.length("populations of probes"); left > 0; left--) {
      boolean goesOn = check.observe(in.reals("costs of probes")) == null;
      Checks.require(goesOn, "the probes", "finished", "under way");
    }
    return check;
  }
}
