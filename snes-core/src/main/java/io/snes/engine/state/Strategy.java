package io.snes.engine.state;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.distribution.Candidates;
import io.snes.distribution.Distribution;
import io.snes.distribution.Mode;
import io.snes.distribution.Parallel;
import io.snes.distribution.Row;
import io.snes.distribution.Selection;
import io.snes.distribution.Tuning;
import io.snes.evaluation.Scores;
import io.snes.input.Checks;
import io.snes.kernel.Kernel;
import io.snes.noise.NoiseControl;
import io.snes.ranking.ConstrainedRanker;
import io.snes.ranking.Evaluation;
import io.snes.ranking.Generation;
import io.snes.ranking.Ranker;
import io.snes.ranking.Ranking;
import io.snes.ranking.Spread;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The evolution strategy itself: it samples a population, ranks it and updates the distribution. It
 * also decides the size of the population, which restarts and noise make grow.
 */
public final class Strategy {
  private static final Section SECTION = new Section("strategy", 1);
  private static final Section NOISE_CONTROL = new Section("noise", 2);

  private final Setup setup;
  private final Distribution distribution;
  private int size;
  private int restarts;

  /** Replaced when the objective first states a constraint. */
  private Ranker ranker = Ranker.byCost();

  /** Null unless the user has said that values are noisy. */
  private @Nullable NoiseControl noise;

  private final KnownPoints known = new KnownPoints();

  // Not saved.

  /** In an asynchronous search, the points that the next update learns from. Otherwise empty. */
  private List<Row> given = List.of();

  private Limits limits = Limits.DEFAULT;
  private Execution execution = Execution.PLAIN;

  /** Made anew whenever the distribution is tuned. */
  private @Nullable Ranking ranking;

  /** The memory that the heap is known to have room for. */
  private long reservedBytes;

  Strategy(Setup setup, Distribution distribution) {
    this.setup = setup;
    this.distribution = distribution;
    this.size = setup.populationSize();
    this.noise = setup.noisy() ? new NoiseControl(size) : null;
  }

  /** Takes the settings of this process. The caller has made sure that the search fits the heap. */
  void open(Limits newLimits, Execution newExecution) {
    limits = newLimits;
    execution = newExecution;
    reservedBytes = neededBytes();
    tune();
  }

  /** Returns the memory that the search needs at its present size. */
  public long neededBytes() {
    return Memory.needed(setup, distribution.mode(), size, constraints(), execution.threads());
  }

  private int constraints() {
    return scales().length;
  }

  /**
   * Gets ready for the next population, after any change of size, mode or rates.
   *
   * @throws IllegalStateException if the heap cannot hold it; nothing has changed then
   */
  public void prepare() {
    if (distribution.isTuned()) {
      return;
    }
    long needed = neededBytes();
    if (needed > reservedBytes) {
      // The old population's arrays live on while the new ones are made. So only the arrays that
      // every search has, such as the mean, need no new room.
      long kept = Memory.needed(setup, Mode.CLASSIC, 1, 0, 1);
      String mode = distribution.mode().isCorrelated() ? " in the correlated mode" : "";
      Memory.reserve(needed - kept, "the next population, of " + size + " candidates" + mode + ",");
      reservedBytes = needed;
    }
    tune();
  }

  private void tune() {
    Weighting weighting = setup.weighting();
    Tuning tuning =
        new Tuning(
            setup.seed(),
            size,
            weighting.utilities(size),
            weighting.meanRate(),
            weighting.sigmaRate(),
            noise == null ? 1 : noise.sigmaRate(),
            limits.minSigma(),
            limits.maxSigma(),
            hasExactValues(),
            Memory.forCaches(neededBytes()));
    ranking = new Ranking(distribution.tune(tuning));
  }

  /** Says whether candidates are ranked by the objective alone, with no noise and no penalties. */
  private boolean hasExactValues() {
    return !ranker.isConstrained() && noise == null;
  }

  private Ranking ranking() {
    return Objects.requireNonNull(ranking, "the strategy has not been opened");
  }

  // One generation.

  /** Returns a generation's candidates. */
  public Candidates sample(long generation, Parallel threads) {
    given = List.of();
    return distribution.sample(generation, kernelFor(size), threads);
  }

  private Kernel kernelFor(long candidates) {
    int d = setup.dimension();
    return execution.kernels().forSamples(candidates * d * distribution.mode().work(d));
  }

  /** Returns one candidate, as {@link Distribution#draw} does. */
  public Row draw(long number, boolean first) {
    prepare();
    return distribution.draw(setup.seed(), number, first, kernelFor(1));
  }

  /** Makes the next update learn from a population of single draws. */
  public void give(List<Row> rows) {
    prepare();
    given = rows;
  }

  /** Takes a point of the user's own, which steers the next updates if it is good. */
  public void addKnown(double[] point, Evaluation evaluation) {
    if (evaluation.isFeasible() && Double.isFinite(evaluation.cost())) {
      known.add(point, evaluation.cost(), size);
    }
  }

  /** Ranks the last sample and updates the distribution. Returns the range of its costs. */
  public Spread update(Scores scores, Parallel threads) {
    Ranking ranks = ranking();
    Generation generation = noise == null ? scores : noise.describe(scores);
    Spread spread = ranker.rank(generation, ranks);
    if (!ranks.isFlat()) {
      updateDistribution(
          noise == null ? ranks : noise.select(ranks, ranker.merits(generation)), threads);
    }
    if (!known.isEmpty() && known.steer(distribution, scores.feasibleCosts(), hasExactValues())) {
      ranker.restart(); // Its penalties were learned far from here, and at another scale.
    }
    if (noise != null) {
      double rate = noise.sigmaRate();
      noise.observe(scores);
      adaptTo(noise, rate);
    }
    return spread;
  }

  private void updateDistribution(Selection selection, Parallel threads) {
    if (given.isEmpty()) {
      distribution.update(selection, threads);
    } else {
      distribution.update(setup.seed(), given, selection, kernelFor(0), threads);
      given = List.of();
    }
  }

  /**
   * Returns the range of the costs of chosen points, such as probes. It learns nothing from them.
   */
  public Spread summarise(Scores scores) {
    return Spread.of(
        scores.costs(), scores.size() == size ? ranking() : new Ranking(new double[scores.size()]));
  }

  /** Ranks under constraints from now on. */
  void expectConstraints() {
    if (!ranker.isConstrained()) {
      ranker = new ConstrainedRanker(setup.dimension());
      distribution.requireTuning();
    }
  }

  public boolean hasConstraints() {
    return ranker.isConstrained();
  }

  /** Returns the unit of each constraint's violations, to be read only. */
  double[] scales() {
    return ranker.scales();
  }

  // Under noise.

  /** Returns the measurement of the noise that is due before the next generation. */
  public NoiseControl.Measurement measurementDue() {
    return noise == null ? NoiseControl.Measurement.NONE : noise.due();
  }

  /** Returns the number of calls that the measurement takes; 0 if none is due. */
  public int callsToMeasure() {
    return noise == null ? 0 : noise.callsDue(size);
  }

  /** Takes the values of a measurement, and adapts sigma and the population to the noise. */
  public void observeMeasurement(Scores scores) {
    if (noise != null) {
      double rate = noise.sigmaRate();
      double widening = noise.observeMeasurement(scores, size);
      if (widening != 1) {
        distribution.setSigma(
            i -> NoiseControl.widen(distribution.sigma(i), setup.domain().sigma(i), widening));
      }
      adaptTo(noise, rate);
    }
  }

  /** Takes on the population and the rate of sigma that the noise calls for. */
  private void adaptTo(NoiseControl control, double earlierRate) {
    int wanted = allowed(setup.weighting().roundUp(Math.max(size, control.populationSize())));
    if (wanted != size || control.sigmaRate() != earlierRate) {
      size = wanted;
      distribution.requireTuning();
    }
  }

  /** Returns a wanted size of the population, or the present one if it may not grow so far. */
  private int allowed(long wanted) {
    return wanted <= size || Memory.allowsGrowth(setup, wanted, constraints())
        ? (int) wanted
        : size;
  }

  // Going on from somewhere else.

  /** Centres the search on a point, with these sigmas. Learned correlations stay. */
  public void goOnFrom(double[] point, double[] sigma) {
    distribution.moveTo(point, i -> sigma[i]);
  }

  /** Goes back to a point with half the sigmas, as the last steps led into a dead end. */
  public void retreatTo(double[] point) {
    distribution.moveTo(point, i -> distribution.sigma(i) / 2);
  }

  /** As {@link Distribution#holdChoices}. */
  public void holdChoices(boolean still) {
    distribution.holdChoices(still);
  }

  /** Goes on in this mode from the same mean and sigma. Paths and correlations are forgotten. */
  public void use(Mode mode) {
    distribution.use(mode);
  }

  /** Keeps every integer on its value, or lets them move again. */
  public void holdIntegers(boolean still) {
    distribution.holdIntegers(still);
  }

  /** Returns the first size, doubled so many times or as often as is allowed. */
  int sizeDoubled(int times) {
    int first = setup.populationSize();
    int doubled = first;
    for (int done = 0;
        done < times && Memory.allowsGrowth(setup, 2L * doubled, constraints());
        done++) {
      doubled *= 2;
    }
    return doubled;
  }

  /**
   * Begins again with a population of this size. A search that has had to take on the correlated
   * mode keeps it.
   *
   * @param inPlace keeps the distribution, for a search that noise has stopped
   */
  void restart(int newSize, boolean inPlace) {
    size = newSize;
    restarts++;
    if (!inPlace) {
      distribution.restart(distribution.mode());
      ranker.restart();
    }
    noise = noise == null ? null : new NoiseControl(size);
    distribution.requireTuning();
  }

  public int size() {
    return size;
  }

  public int restarts() {
    return restarts;
  }

  void write(SectionWriter sections) throws IOException {
    sections.write(
        SECTION,
        out -> {
          out.integer(restarts);
          out.integer(size);
          out.flag(ranker.isConstrained());
        });
    ranker.write(sections);
    known.write(sections);
    if (noise != null) {
      sections.write(NOISE_CONTROL, noise::write);
    }
  }

  static Strategy read(Sections sections, Setup setup, Distribution distribution)
      throws IOException {
    Strategy strategy = new Strategy(setup, distribution);
    if (sections.read(SECTION, strategy::readCounts)) {
      strategy.ranker = ConstrainedRanker.read(sections, setup.dimension());
    }
    strategy.known.read(sections, setup.dimension());
    if (setup.noisy()) {
      strategy.noise =
          sections
              .readIfKnown(NOISE_CONTROL, NoiseControl::read)
              .orElseGet(() -> new NoiseControl(strategy.size));
    }
    return strategy;
  }

  /** Returns whether the search has constraints. */
  private boolean readCounts(Input in) throws IOException {
    restarts = in.smallCount("restarts made");
    size = (int) Checks.atLeast(2, "population", in.smallCount("population"));
    Checks.require(
        setup.weighting().roundUp(size) == size, "population", size, "a multiple of the utilities");
    return in.flag("constrained");
  }
}
