package io.snes.property;

import io.snes.Routes.Mode;
import io.snes.Snes;

/**
 * How a random problem is searched.
 *
 * @param population 0 for the default
 * @param knownPoint whether the search is first told the value of a point near the optimum
 * @param targetGap NaN for no target
 */
record Options(
    Mode mode,
    Driver driver,
    int population,
    int restarts,
    boolean noisy,
    boolean knownPoint,
    double targetGap,
    long budget) {

  static Options draw(Dice dice, Problem problem) {
    long ample = Math.min(40_000 + 2_000L * problem.dimension(), 100_000);
    Driver driver = dice.anyOf(Driver.values());
    int fewest = driver == Driver.ASYNCHRONOUS ? Driver.CALLS_AT_ONCE : 2;
    return new Options(
        dice.anyOf(Mode.values()),
        driver,
        dice.oneIn(5) ? (int) dice.magnitude(fewest, 65) : 0,
        dice.oneIn(6) ? dice.from(1, 3) : 0,
        dice.oneIn(problem.isNoisy() ? 2 : 30),
        dice.oneIn(8) && driver != Driver.FLOATS,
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
        .integers(problem.where(v -> v.integer() && !v.isChoice()))
        .choices(problem.where(Variable::isChoice))
        .logScale(problem.where(Variable::logScale))
        .restarts(restarts)
        .maxEvaluations(budget);
    if (population > 0) {
      builder.populationSize(population);
    }
    if (driver == Driver.ASYNCHRONOUS) {
      builder.asynchronous(Driver.CALLS_AT_ONCE);
    }
    if (noisy) {
      builder.noisy();
    }
    return Double.isNaN(targetGap) ? builder : builder.target(problem.fitness(targetGap));
  }

  @Override
  public String toString() {
    return "%s %s population=%s restarts=%s noisy=%s known=%s target=%.0e budget=%s"
        .formatted(mode, driver, population, restarts, noisy, knownPoint, targetGap, budget);
  }
}
