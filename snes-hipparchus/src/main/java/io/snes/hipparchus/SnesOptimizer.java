package io.snes.hipparchus;

import io.snes.Objective;
import io.snes.Population;
import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.hipparchus.analysis.MultivariateFunction;
import org.hipparchus.exception.LocalizedCoreFormats;
import org.hipparchus.exception.MathIllegalArgumentException;
import org.hipparchus.exception.MathIllegalStateException;
import org.hipparchus.exception.NullArgumentException;
import org.hipparchus.optim.ConvergenceChecker;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.OptimizationData;
import org.hipparchus.optim.PointValuePair;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.nonlinear.scalar.MultivariateOptimizer;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunction;
import org.hipparchus.optim.nonlinear.scalar.noderiv.CMAESOptimizer;
import org.jspecify.annotations.Nullable;

/**
 * SNES in place of {@link CMAESOptimizer}: change the constructor and keep the {@code optimize}
 * call.
 *
 * <pre>{@code
 * PointValuePair best = new SnesOptimizer(42).optimize(
 *     new ObjectiveFunction(x -> f(x)), GoalType.MINIMIZE, new InitialGuess(start), new MaxEval(100_000));
 * }</pre>
 *
 * <p>{@code optimize} needs an {@code ObjectiveFunction} and an {@code InitialGuess}. It also takes
 * {@code GoalType} (by default, minimise), {@code SimpleBounds}, {@code MaxEval}, {@code MaxIter},
 * {@code CMAESOptimizer.Sigma} and {@code CMAESOptimizer.PopulationSize}, and remembers each for
 * later calls. As in {@code CMAESOptimizer}, a sigma of zero fixes its coordinate, a spent {@code
 * MaxEval} returns the best point so far, and a spent {@code MaxIter} throws {@link
 * MathIllegalStateException}. Bad data gets a {@link MathIllegalArgumentException}. What the
 * objective throws is thrown as it is.
 *
 * <p>The search is {@linkplain Snes.Builder#correlated() correlated} unless the settings pick
 * another mode. It ends once its values agree to 1e-13, about when {@code CMAESOptimizer} does.
 *
 * <p>An optimiser is not thread-safe.
 */
public final class SnesOptimizer extends MultivariateOptimizer {
  /** Callers' limits are sized for CMAESOptimizer, which ignores differences this small. */
  private static final double RESOLUTION = 1e-13;

  private final Consumer<Snes.Builder> settings;
  private final SplittableRandom laterSeeds;
  private long nextSeed;

  private @Nullable MultivariateFunction function;
  private double @Nullable [] sigma;
  private @Nullable Integer populationSize;

  private @Nullable Snes running;
  private @Nullable Result result;

  /** The result of the last search that was begun, which a refused call does not clear. */
  private @Nullable Result previous;

  /** Creates an optimiser with a random seed. */
  public SnesOptimizer() {
    this(ThreadLocalRandom.current().nextLong());
  }

  /**
   * Creates a repeatable optimiser. The first {@code optimize} call has this seed, and each later
   * one a new seed derived from it, so that repeated starts are independent.
   */
  public SnesOptimizer(long seed) {
    this(seed, null);
  }

  /**
   * Creates an optimiser that also stops when a checker says so.
   *
   * @param checker compares the best points of consecutive generations if both values are finite;
   *     null for none
   */
  public SnesOptimizer(long seed, @Nullable ConvergenceChecker<PointValuePair> checker) {
    this(seed, checker, builder -> {});
  }

  /**
   * Creates an optimiser with settings that Hipparchus has no data for.
   *
   * @param settings applied at each call, such as {@code b -> b.accelerated().threads(4)}. Data
   *     given to {@code optimize} replaces the same setting, and a sigma of zero replaces {@code
   *     bounds}. Of two limits, the lower counts.
   */
  public SnesOptimizer(
      long seed,
      @Nullable ConvergenceChecker<PointValuePair> checker,
      Consumer<Snes.Builder> settings) {
    super(checker);
    this.settings = Objects.requireNonNull(settings, "settings");
    this.laterSeeds = new SplittableRandom(seed);
    this.nextSeed = seed;
    // Hipparchus starts with no goal and a budget of zero.
    super.parseOptimizationData(GoalType.MINIMIZE, MaxEval.unlimited());
  }

  /**
   * Returns the last search's best point, seed and reason to stop, even if {@code optimize} threw.
   * A checker's verdict shows as {@link StopReason#CANCELLED}.
   *
   * @throws IllegalStateException if the last call, if any, began no search
   */
  public Result getResult() {
    if (result == null) {
      throw new IllegalStateException("there is no result; optimize has not run a search");
    }
    return result;
  }

  /** Returns the number of generations finished in the current or last call. */
  @Override
  public int getIterations() {
    return running != null ? (int) running.generation() : super.getIterations();
  }

  @Override
  protected void parseOptimizationData(OptimizationData... optData) {
    result = null;
    for (OptimizationData data : optData) {
      if (data instanceof ObjectiveFunction given) {
        function = given.getObjectiveFunction();
      } else if (data instanceof CMAESOptimizer.Sigma given) {
        sigma = given.getSigma();
      } else if (data instanceof CMAESOptimizer.PopulationSize given) {
        populationSize = given.getPopulationSize();
      }
    }
    super.parseOptimizationData(optData);
  }

  @Override
  protected PointValuePair doOptimize() {
    result = null;
    Objective objective = counted(required(function, "ObjectiveFunction"));
    ConvergenceChecker<PointValuePair> checker = getConvergenceChecker();
    ConvergenceWatch watch = checker == null ? null : new ConvergenceWatch(checker, getGoalType());

    Snes snes = newSearch(watch);
    Result best = run(snes, watch == null ? objective : watch.watching(objective));

    boolean converged = watch != null && watch.hasConverged();
    if (best.stopReason() == StopReason.CANCELLED && !converged && !iterations.canIncrement()) {
      throw new MathIllegalStateException(
          LocalizedCoreFormats.MAX_COUNT_EXCEEDED, getMaxIterations());
    }
    if (best.stopReason() == StopReason.MAX_EVALUATIONS && best.generations() == 0) {
      best = spendRest(snes, objective);
    }
    return new PointValuePair(best.point(), best.value(), false);
  }

  /**
   * Spends a {@code MaxEval} that is too small for a generation. A multi-start would otherwise
   * offer what is left to each further start, and take every one of those for an optimum.
   */
  private Result spendRest(Snes snes, Objective objective) {
    Population population = snes.ask();
    try {
      for (int k = 0; getMaxEvaluations() <= population.size() && evaluations.canIncrement(); k++) {
        double[] x = population.candidate(k);
        snes.tell(snes.trialAt(x), objective.evaluate(x));
      }
    } finally {
      result = snes.result();
    }
    return result;
  }

  /** Breaks off a search whose settings allow more evaluations than {@code MaxEval} does. */
  private static final class BudgetSpent extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static <T> T required(@Nullable T data, String name) {
    if (data == null) {
      throw new NullArgumentException(
          LocalizedCoreFormats.SIMPLE_MESSAGE, "optimize needs an " + name);
    }
    return data;
  }

  /** Stands in for {@code computeObjectiveValue}, which loses counts when threads share it. */
  private Objective counted(MultivariateFunction f) {
    Object lock = new Object();
    return x -> {
      synchronized (lock) {
        if (!evaluations.canIncrement()) {
          throw new BudgetSpent();
        }
        incrementEvaluationCount();
      }
      // Hipparchus's objectives may keep their argument, while ours is only lent.
      return f.value(x.clone());
    };
  }

  private Result run(Snes snes, Objective objective) {
    running = snes;
    try {
      result = snes.run(objective);
      return result;
    } catch (BudgetSpent spent) {
      result = snes.result();
      return result;
    } catch (RuntimeException | Error failure) {
      result = snes.result();
      throw failure;
    } finally {
      running = null;
      previous = result;
      iterations.increment((int) snes.generation());
    }
  }

  private Snes newSearch(@Nullable ConvergenceWatch watch) {
    double[] start = required(getStartPoint(), "InitialGuess");
    try {
      Snes.Builder builder =
          getGoalType() == GoalType.MINIMIZE ? Snes.minimizing(start) : Snes.maximizing(start);
      builder.seed(nextSeed).maxEvaluations(getMaxEvaluations());
      builder.correlated().fitnessResolution(RESOLUTION);
      settings.accept(builder);
      applyData(builder, start);
      if (watch != null) {
        builder.listener(watch);
      }
      Snes snes = Checkpoints.build(builder, previous);
      nextSeed = laterSeeds.nextLong();
      return snes;
    } catch (IllegalArgumentException refusal) {
      MathIllegalArgumentException translated =
          new MathIllegalArgumentException(
              LocalizedCoreFormats.SIMPLE_MESSAGE, refusal.getMessage());
      translated.initCause(refusal);
      throw translated;
    }
  }

  private void applyData(Snes.Builder builder, double[] start) {
    new SearchSpace(start, getLowerBound(), getUpperBound()).applyTo(builder, sigma);
    if (populationSize != null) {
      builder.populationSize(populationSize);
    }
    // A listener, so that a lower limit in the settings still holds.
    builder.listener(progress -> progress.generation() < getMaxIterations());
  }
}
