package io.snes.property;

import io.snes.Routes.Mode;
import io.snes.Snes;

/**
 * How a random problem is searched.
 *
 * @param population 0 for the default
 * @param targetGap NaN for no target
 */
record Options(
    Mode mode,
    Driver driver,
    int population,
    int restarts,
    boolean noisy,
    double targetGap,
    long budget) {

  static Options draw(Dice dice, Problem problem) {
    long ample = Math.min(40_000 + 2_000L * problem.dimension(), 100_000);
    return new Options(
        dice.anyOf(Mode.values()),
        dice.anyOf(Driver.values()),
        dice.oneIn(5) ? (int) dice.magnitude(2, 65) : 0,
        dice.oneIn(6) ? dice.from(1, 3) : 0,
        dice.oneIn(problem.isNoisy() ? 2 : 30),
        dice.oneIn(5) ? dice.magnitude(1e-6, 1) : Double.NaN,
        dice.oneIn(5) || problem.isNoisy() ? (long) dice.magnitude(1, 30_000) : ample);
  }

  Snes.Builder builder(Problem problem, long seed) {
    double[] start = problem.each(Variable::start);
    Snes.Builder builder = problem.scale() > 0 ? Snes.minimizing(start) : Snes.maximizing(start);
    mode.of(builder)
        .seed(seed)
        .sigma(problem.each(Variable::sigma))
        .bounds(problem.each(Variable::lower), problem.each(Variable::upper))
        .integers(problem.where(Variable::integer))
        .logScale(problem.where(Variable::logScale))
        .restarts(restarts)
        .maxEvaluations(budget);
    if (population > 0) {
      builder.populationSize(population);
    }
    if (noisy) {
      builder.noisy();
    }
    return Double.isNaN(targetGap) ? builder : builder.target(problem.fitness(targetGap));
  }

  @Override
  public String toString() {
    return "%s %s population=%s restarts=%s noisy=%s target=%.0e budget=%s"
        .formatted(mode, driver, population, restarts, noisy, targetGap, budget);
  }
}
