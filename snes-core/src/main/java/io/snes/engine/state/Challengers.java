package io.snes.engine.state;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.distribution.Distribution;
import io.snes.evaluation.Batch;
import io.snes.kernel.NormalStream;
import io.snes.kernel.UniformStream;
import io.snes.ranking.Best;
import io.snes.ranking.Evaluation;
import io.snes.space.Choices;
import io.snes.space.Domain;
import io.snes.space.Space;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the options that are losing a fair try. The Gaussian tunes the ordered variables for the
 * leading options, so any other looks worse than it is: one optimiser is judged at another's
 * learning rate. Each option therefore has a {@link Challenger}, and these share a part of the
 * calls. The distribution never learns from their points, but moves to one that becomes the best.
 *
 * <p>The <em>ordered</em> variables are all that are not choices.
 */
public final class Challengers {
  private static final Section SECTION = new Section("contest", 1);
  private static final long SALT = 0x6368616c6c656e67L;

  /** Below this share of its initial sigma, a variable is only being polished. */
  private static final double CLOSED_IN = 0.1;

  /** Until this generation, the distribution still tries every option widely by itself. */
  private static final int FIRST_GENERATION = 10;

  /** The tries stop once the failed ones add up to this many for each ordered variable. */
  private static final int PATIENCE = 60;

  /** Beyond this many tries, they get only a small share of all calls, however much they gain. */
  private static final int UNLIMITED_TRIES = 1000;

  private static final double LASTING_SHARE = 0.1;

  /**
   * A point this many times as far from the mean as a typical sample is out of the samples' reach.
   */
  private static final double REACH = 1.5;

  /** The share of the initial sigmas with which the search goes on from a winner, at least. */
  private static final double WIDTH = 0.2;

  /** A search has no challengers if their points would take more memory than this. */
  private static final long MAX_BYTES = 32L << 20;

  private final Choices choices;
  private final Domain ordered;
  private final Distribution distribution;
  private final Incumbent incumbent;
  private final Best best;
  private final long seed;

  /** By choice and option. */
  private final Challenger[][] all;

  /** The options of the best point, when the challengers last saw it. */
  private int[] bestOptions;

  private long tries;

  private Challengers(Setup setup, Distribution distribution, Incumbent incumbent) {
    this.choices = new Choices(setup.domain());
    this.ordered = choices.orderedDomain();
    this.distribution = distribution;
    this.incumbent = incumbent;
    this.best = incumbent.best();
    this.seed = setup.seed();
    this.bestOptions = choices.optionsOf(bestPoint());
    Space space = Space.of(ordered);
    this.all = new Challenger[choices.count()][];
    for (int choice = 0; choice < all.length; choice++) {
      all[choice] = new Challenger[choices.options(choice)];
      for (int option = 0; option < all[choice].length; option++) {
        all[choice][option] = new Challenger(choice, option, ordered, space);
      }
    }
  }

  /** Returns the challengers of a search, or null if it lacks choices or ordered variables. */
  static @Nullable Challengers of(Setup setup, Distribution distribution, Incumbent incumbent) {
    return bytes(setup.domain()) > 0 ? new Challengers(setup, distribution, incumbent) : null;
  }

  /** Returns the memory that a domain's challengers need; zero if it has none. */
  static long bytes(Domain domain) {
    if (!domain.hasChoices()) {
      return 0;
    }
    Choices choices = new Choices(domain);
    long each = Challenger.BYTES + (long) Double.BYTES * (domain.dimension() - choices.count());
    return choices.hasOrdered() && choices.allOptions() <= MAX_BYTES / each
        ? choices.allOptions() * each
        : 0;
  }

  /** Returns the point to beat. Under noise that is the mean, as the best value is luck. */
  private double[] bestPoint() {
    return incumbent.isNoisy() ? distribution.centre() : best.sharePoint();
  }

  /** Takes note of evaluated points, whoever chose them. Seeing one twice changes nothing. */
  void observe(Batch batch, double[] scales) {
    double[] point = new double[choices.dimension()];
    Evaluation[] evaluations = batch.scores().evaluations();
    for (int k = 0; k < batch.size(); k++) {
      if (batch.scores().isFinished(k)) {
        batch.copyEvaluatedTo(k, point);
        double[] itsOrdered = choices.orderedPart(point);
        int[] options = choices.optionsOf(point);
        for (int choice = 0; choice < options.length; choice++) {
          all[choice][options[choice]].offer(itsOrdered, evaluations[k], best, scales);
        }
      }
    }
  }

  /**
   * Says whether the challengers get the next generation, or the next trial of an asynchronous
   * search.
   *
   * @param turn the number of that generation or trial
   */
  boolean areDue(long turn, Budget budget) {
    if (budget.generations() < FIRST_GENERATION
        || tries >= UNLIMITED_TRIES + LASTING_SHARE * budget.spent()
        || Double.isNaN(best.cost())
        || !isTheirTurn(turn)) {
      return false;
    }
    if (!Arrays.equals(bestOptions, choices.optionsOf(bestPoint()))) {
      return true;
    }
    List<Challenger> losing = losing();
    return !losing.stream().allMatch(Challenger::hasTriedSingleChange)
        || losing.stream().mapToLong(each -> each.failures() - 1).sum()
            < (long) PATIENCE * ordered.dimension();
  }

  /** They get one turn in three, and two once the distribution has little left to gain. */
  private boolean isTheirTurn(long turn) {
    boolean isThird = turn % 3 == 2;
    return IntStream.range(0, choices.dimension()).allMatch(this::hasClosedIn) ? !isThird : isThird;
  }

  private boolean hasClosedIn(int i) {
    double sigma = distribution.space().looseSigma(i, distribution.mean(i), distribution.sigma(i));
    return choices.isChoice(i) || sigma < CLOSED_IN * distribution.domain().sigma(i);
  }

  /** Returns the points of their next tries. */
  double[][] next(int count, double[] scales) {
    int[] options = choices.optionsOf(bestPoint());
    if (!Arrays.equals(bestOptions, options)) {
      bestOptions = options;
      Arrays.stream(all).flatMap(Arrays::stream).forEach(Challenger::renew);
    }
    List<Challenger> ranked = ranked(scales);
    double[] bestOrdered = choices.orderedPart(bestPoint());
    double[][] points = new double[count][];
    for (int k = 0; k < count; k++) {
      Challenger challenger = ranked.get(nextToTry(ranked));
      UniformStream random = new UniformStream(seed, SALT, tries++);
      int[] changed = options.clone();
      changed[challenger.choice] = challenger.option;
      points[k] = choices.fixedAt(changed).complete(challenger.next(bestOrdered, random));
    }
    return points;
  }

  /** Returns the challengers whose options the distribution is not working on. */
  private List<Challenger> losing() {
    int[] leaders = choices.optionsOf(distribution.centre());
    int[] options = choices.optionsOf(bestPoint());
    List<Challenger> losing = new ArrayList<>();
    for (Challenger[] ofChoice : all) {
      for (Challenger each : ofChoice) {
        if (each.option != leaders[each.choice] || each.option != options[each.choice]) {
          losing.add(each);
        }
      }
    }
    return losing;
  }

  /** Returns the losing challengers, best first. */
  private List<Challenger> ranked(double[] scales) {
    List<Challenger> ranked = losing();
    Comparator<Evaluation> byMerit = (a, b) -> Evaluation.compare(a, b, scales);
    ranked.sort(
        Comparator.comparing(Challenger::evaluation, byMerit).thenComparing(this::tieBreaker));
    return ranked;
  }

  /** Breaks ties, so that the order of the options plays no part. */
  private long tieBreaker(Challenger challenger) {
    return NormalStream.splitMix(
        NormalStream.splitMix(seed ^ SALT, challenger.choice), challenger.option);
  }

  /** Returns the rank of the challenger that has the next try. */
  private static int nextToTry(List<Challenger> ranked) {
    int found = 0;
    for (int rank = 1; rank < ranked.size(); rank++) {
      found = queuePlace(ranked, rank) < queuePlace(ranked, found) ? rank : found;
    }
    return found;
  }

  /**
   * The lowest number goes first, so a challenger that ranks well or seldom fails is tried more.
   */
  private static long queuePlace(List<Challenger> ranked, int rank) {
    Challenger challenger = ranked.get(rank);
    return challenger.hasTriedSingleChange() ? (rank + 1L) * (challenger.failures() + 1) : 0;
  }

  /** Says whether the Gaussian's own samples could have the ordered variables of a point. */
  boolean isWithinReach(double[] point) {
    double squares = 0;
    for (int i = 0; i < point.length; i++) {
      if (!choices.isChoice(i)) {
        double step = distribution.space().toSample(i, point[i]) - distribution.mean(i);
        squares += (step / distribution.sigma(i)) * (step / distribution.sigma(i));
      }
    }
    return squares <= REACH * REACH * ordered.dimension();
  }

  /** Returns the sigmas with which the search goes on from a challenger's point that has won. */
  double[] sigmaAfterWin() {
    double[] sigma = distribution.sigmas();
    Arrays.setAll(sigma, i -> Math.max(sigma[i], WIDTH * distribution.domain().sigma(i)));
    return sigma;
  }

  /** Forgets all values, as the objective has changed. */
  void forget() {
    Arrays.stream(all).flatMap(Arrays::stream).forEach(Challenger::forget);
  }

  void write(SectionWriter sections) throws IOException {
    sections.write(SECTION, this::writeFields);
  }

  private void writeFields(Output out) throws IOException {
    out.integer(tries);
    out.integers(bestOptions);
    for (Challenger[] ofChoice : all) {
      for (Challenger challenger : ofChoice) {
        challenger.write(out);
      }
    }
  }

  void read(Sections sections) throws IOException {
    sections.fillIfKnown(SECTION, this::readFields);
  }

  private void readFields(Input in) throws IOException {
    tries = in.count("tries");
    bestOptions = in.integers("the best options");
    for (Challenger[] ofChoice : all) {
      for (Challenger challenger : ofChoice) {
        challenger.read(in);
      }
    }
  }
}
