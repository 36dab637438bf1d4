package io.snes.bench.quality;

import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import io.snes.bench.problems.Problem;
import org.hipparchus.optim.InitialGuess;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.SimpleBounds;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunction;
import org.hipparchus.optim.nonlinear.scalar.noderiv.CMAESOptimizer;
import org.hipparchus.random.Well19937c;

/** The optimisers that are compared. All get the same start, sigma, population and budget. */
enum Optimiser {
  ALGORITHM_1("Algorithm 1", 0x0072B2),
  ACCELERATED("accelerated", 0xD55E00),
  CORRELATED("correlated", 0xCC79A7),
  DIAGONAL_CMA("diagonal CMA-ES", 0x009E73),
  FULL_CMA("full CMA-ES", 0x777777),
  /** Begins again with twice the population whenever it stops short, as {@code restarts} does. */
  RESTARTED_CMA("full CMA-ES with restarts", 0x222222),
  LM_MA_ES("LM-MA-ES", 0xE69F00),
  LBFGS("L-BFGS", 0x56B4E9),
  SCALED_LBFGS("L-BFGS, scaled", 0x882255);

  final String label;

  /** Its colour in every chart. */
  final int rgb;

  Optimiser(String label, int rgb) {
    this.rgb = rgb;
    this.label = label;
  }

  Outcome run(Problem problem, long budget, long seed) {
    Snes.Builder search = problem.search().get().seed(seed).maxEvaluations(budget);
    return switch (this) {
      case ALGORITHM_1 -> runSnes(problem, search.build());
      case ACCELERATED -> runSnes(problem, search.accelerated().build());
      case CORRELATED -> runSnes(problem, search.correlated().build());
      case DIAGONAL_CMA, FULL_CMA -> runCma(problem, search.build(), 0, budget, seed);
      case RESTARTED_CMA -> runRestarted(problem, search.build(), budget, seed);
      case LM_MA_ES, LBFGS, SCALED_LBFGS ->
          runRival(new Tally(problem, budget), search.build(), seed);
    };
  }

  /** Minimises without bounds, from the start and the first sigma of a search that has not run. */
  private Outcome runRival(Tally tally, Snes settings, long seed) {
    double sigma = settings.sigma()[0];
    return this == LM_MA_ES
        ? LmMaEs.minimise(tally, settings.mean(), sigma, seed)
        : Lbfgs.minimise(tally, settings.mean(), sigma, this == SCALED_LBFGS);
  }

  private static Outcome runSnes(Problem problem, Snes snes) {
    long began = System.nanoTime();
    Result result = snes.run(problem.objective());
    boolean success = result.stopReason() == StopReason.TARGET_REACHED;
    return new Outcome(success, result.evaluations(), result.value(), secondsSince(began));
  }

  private Outcome runRestarted(Problem problem, Snes settings, long budget, long seed) {
    Outcome total = new Outcome(false, 0, Double.POSITIVE_INFINITY, 0);
    for (int restarts = 0; !total.success() && total.evaluations() < budget; restarts++) {
      long left = budget - total.evaluations();
      total = total.then(runCma(problem, settings, restarts, left, 100 * seed + restarts));
    }
    return total;
  }

  /** Minimises once and without bounds, taking the settings from a search that has not run. */
  private Outcome runCma(Problem problem, Snes settings, int doublings, long budget, long seed) {
    int population = settings.ask().size() << doublings;
    boolean active = true;
    int diagonalOnly = this == DIAGONAL_CMA ? 1 : 0; // 1 means for ever
    CMAESOptimizer cma =
        new CMAESOptimizer(
            Integer.MAX_VALUE,
            problem.target(),
            active,
            diagonalOnly,
            0,
            new Well19937c(seed),
            false,
            null);
    long began = System.nanoTime();
    double best =
        cma.optimize(
                new ObjectiveFunction(problem.objective()::evaluate),
                GoalType.MINIMIZE,
                new InitialGuess(settings.mean()),
                SimpleBounds.unbounded(problem.dimension()),
                new CMAESOptimizer.Sigma(settings.sigma()),
                new CMAESOptimizer.PopulationSize(population),
                new MaxEval(Math.toIntExact(budget)))
            .getValue();
    // Its count includes the call that it refused for lack of budget.
    long evaluations = Math.min(cma.getEvaluations(), budget);
    return new Outcome(best <= problem.target(), evaluations, best, secondsSince(began));
  }

  private static double secondsSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e9;
  }
}
