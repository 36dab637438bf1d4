package io.snes.stopping;

import io.snes.StopReason;
import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.input.Checks;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The user's tuning of the stop rules.
 *
 * @param stagnationWindow zero for the default, which depends on the dimension and the population
 */
public record StopSettings(
    double sigmaTolerance,
    double fitnessTolerance,
    double fitnessResolution,
    int patience,
    long stagnationWindow,
    Set<StopReason> ignored) {

  /** The reasons that can be turned off, in the order of their flags in a checkpoint. */
  public static final List<StopReason> HEURISTICS =
      List.of(
          StopReason.CONVERGED,
          StopReason.STAGNATED,
          StopReason.FLAT_FITNESS,
          StopReason.NO_USABLE_FITNESS,
          StopReason.DIVERGED);

  /** Only rounding ends a search: half an ulp or so in x, and a few in f. */
  public static final StopSettings DEFAULT = new StopSettings(0x1p-54, 0x1p-51, 0, 50, 0, Set.of());

  /** Costs within this fraction of each other may differ by rounding alone. */
  private static final double ROUNDING = 0x1p-46;

  public StopSettings {
    ignored = Set.copyOf(ignored);
  }

  /** Says whether the user has left the rule for a finding on. */
  public boolean applies(Finding finding) {
    return ignored.isEmpty() || !ignored.contains(finding.reason());
  }

  /** Returns the generations to wait for a sign that is seldom wrong. */
  public int shortPatience() {
    return Math.max(1, patience / 5);
  }

  /** Returns the least change of a cost that counts as a gain or a loss. */
  public double margin(double cost) {
    return Math.max(ROUNDING, fitnessTolerance) * Math.abs(cost);
  }

  public void write(Output out) throws IOException {
    out.real(sigmaTolerance);
    out.real(fitnessTolerance);
    out.real(fitnessResolution);
    out.integer(patience);
    out.integer(stagnationWindow);
    for (StopReason reason : HEURISTICS) {
      out.flag(!ignored.contains(reason));
    }
  }

  public static StopSettings read(Input in) throws IOException {
    return new StopSettings(
        Checks.fraction("sigmaTolerance", in.real()),
        Checks.fraction("fitnessTolerance", in.real()),
        Checks.notNegative("fitnessResolution", in.real()),
        (int) Checks.atLeast(1, "patience", in.smallCount("patience")),
        in.count("stagnationWindow"),
        readIgnored(in));
  }

  private static Set<StopReason> readIgnored(Input in) throws IOException {
    Set<StopReason> ignored = EnumSet.noneOf(StopReason.class);
    for (StopReason reason : HEURISTICS) {
      if (!in.flag(reason.name())) {
        ignored.add(reason);
      }
    }
    return ignored;
  }
}
