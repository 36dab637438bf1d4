package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.input.Checks;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;

/**
 * The user's tuning of the heuristics.
 *
 * @param stagnationWindow zero for the default, which depends on the dimension and the population
 */
public record StopSettings(
    double sigmaTolerance,
    double fitnessTolerance,
    double fitnessResolution,
    int patience,
    long stagnationWindow,
    Set<Heuristic> ignored) {

  /** Only rounding ends a search: half an ulp or so in x, and a few in f. */
  public static final StopSettings DEFAULT = new StopSettings(0x1p-54, 0x1p-51, 0, 50, 0, Set.of());

  public StopSettings {
    checkTolerance("sigmaTolerance", sigmaTolerance);
    checkTolerance("fitnessTolerance", fitnessTolerance);
    Checks.require(
        fitnessResolution >= 0 && Double.isFinite(fitnessResolution),
        "fitnessResolution",
        fitnessResolution,
        "finite and not negative");
    Checks.atLeast(1, "patience", patience);
    ignored = Set.copyOf(ignored);
  }

  private static void checkTolerance(String name, double tolerance) {
    Checks.require(tolerance >= 0 && tolerance < 1, name, tolerance, "at least 0 and below 1");
  }

  public StopSettings withSigmaTolerance(double relative) {
    return new StopSettings(
        relative, fitnessTolerance, fitnessResolution, patience, stagnationWindow, ignored);
  }

  public StopSettings withFitnessTolerance(double relative) {
    return new StopSettings(
        sigmaTolerance, relative, fitnessResolution, patience, stagnationWindow, ignored);
  }

  public StopSettings withFitnessResolution(double absolute) {
    return new StopSettings(
        sigmaTolerance, fitnessTolerance, absolute, patience, stagnationWindow, ignored);
  }

  public StopSettings withPatience(int generations) {
    return new StopSettings(
        sigmaTolerance,
        fitnessTolerance,
        fitnessResolution,
        generations,
        stagnationWindow,
        ignored);
  }

  public StopSettings withStagnationWindow(long generations) {
    return new StopSettings(
        sigmaTolerance, fitnessTolerance, fitnessResolution, patience, generations, ignored);
  }

  public StopSettings ignoring(Set<Heuristic> heuristics) {
    return new StopSettings(
        sigmaTolerance,
        fitnessTolerance,
        fitnessResolution,
        patience,
        stagnationWindow,
        heuristics);
  }

  boolean applies(Heuristic heuristic) {
    return ignored.isEmpty() || !ignored.contains(heuristic);
  }

  public void write(Output out) throws IOException {
    out.real(sigmaTolerance);
    out.real(fitnessTolerance);
    out.real(fitnessResolution);
    out.integer(patience);
    out.integer(stagnationWindow);
    for (Heuristic heuristic : Heuristic.values()) {
      out.flag(applies(heuristic));
    }
  }

  public static StopSettings read(Input in) throws IOException {
    StopSettings rules =
        new StopSettings(
            in.real(),
            in.real(),
            in.isFormat1() ? 0 : in.real(),
            in.smallCount("patience"),
            in.count("stagnationWindow"),
            Set.of());
    Set<Heuristic> ignored = EnumSet.noneOf(Heuristic.class);
    for (Heuristic heuristic : Heuristic.values()) {
      if (!in.flag(heuristic.name())) {
        ignored.add(heuristic);
      }
    }
    return rules.ignoring(ignored);
  }
}
