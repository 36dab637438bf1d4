package io.snes.engine.state;

import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.distribution.Distribution;
import io.snes.kernel.Elementary;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import io.snes.ranking.Evaluation;
import java.io.IOException;
import java.util.Random;

/**
 * Chooses the kind of each restart, after BIPOP-CMA-ES (Hansen, 2009). A <em>large</em> restart
 * doubles the population, which smooths a rugged objective out. But it tends to repeat the search
 * before it, so in between come <em>small</em> ones: the first population, from another start and
 * with a narrower sigma.
 *
 * <p>Unlike in BIPOP, only large restarts that found nothing better earn evaluations for small
 * ones. So doubling goes on undisturbed for as long as it pays.
 */
final class Restarts {
  private static final Section SECTION = new Section("restarts", 1);

  /** Small restarts get this share of the evaluations that large ones have spent in vain. */
  private static final double SHARE = 0.25;

  /** A small restart's sigma is up to this many times below the initial one. */
  private static final double MAX_NARROWING = 100;

  /**
   * So many of the restarts that are allowed are never small, as a rugged objective may need them.
   */
  private static final int KEPT_FOR_LARGE = 8;

  private int small;
  private boolean lastWasSmall;

  /** The evaluations that small restarts may still spend. */
  private double credit;

  /** The evaluations of the first search, which a small restart is expected to need too. */
  private long firstSearch;

  // As they were at the last restart.
  private long evaluations;
  private double bestCost = Double.NaN;

  /** The search as it has ended: its evaluations and its best cost, over all restarts so far. */
  record Outcome(long evaluations, double bestCost) {}

  /** Says whether the next restart is small. */
  boolean isNextSmall(Outcome now, int allowed) {
    return firstSearch > 0 && creditAfter(now) >= firstSearch && small < allowed - KEPT_FOR_LARGE;
  }

  private double creditAfter(Outcome now) {
    long spent = now.evaluations() - evaluations;
    if (lastWasSmall) {
      return credit - spent;
    }
    boolean inVain =
        evaluations > 0
            && (now.bestCost() >= bestCost || Evaluation.isSameValue(now.bestCost(), bestCost));
    return inVain ? credit + SHARE * spent : credit;
  }

  /** Takes note of a restart. */
  void count(Outcome now, boolean isSmall) {
    credit = creditAfter(now);
    firstSearch = firstSearch > 0 ? firstSearch : now.evaluations();
    small += isSmall ? 1 : 0;
    lastWasSmall = isSmall;
    evaluations = now.evaluations();
    bestCost = now.bestCost();
  }

  int small() {
    return small;
  }

  /** Moves a distribution that is on the start to a random candidate, and narrows it at random. */
  void vary(Distribution distribution, long seed) {
    Random random = new Random(NormalStream.splitMix(seed, -small)); // Its numbers are specified.
    double[] point = new double[distribution.dimension()];
    for (int i = 0; i < point.length; i++) {
      double sample = distribution.mean(i) + distribution.sigma(i) * random.nextGaussian();
      point[i] =
          distribution
              .space()
              .toPoint(i, Elementary.clamp(sample, -Kernel.MAX_MEAN, Kernel.MAX_MEAN));
    }
    double narrowing = StrictMath.pow(MAX_NARROWING, random.nextDouble());
    distribution.moveTo(point, i -> distribution.sigma(i) / narrowing);
  }

  void write(SectionWriter sections) throws IOException {
    sections.write(
        SECTION,
        out -> {
          out.integer(small);
          out.flag(lastWasSmall);
          out.real(credit);
          out.integer(firstSearch);
          out.integer(evaluations);
          out.real(bestCost);
        });
  }

  static Restarts read(Sections sections, int made) throws IOException {
    Restarts restarts = new Restarts();
    sections.fillIfKnown(
        SECTION,
        in -> {
          restarts.small = (int) in.upTo(made, "small restarts");
          restarts.lastWasSmall = in.flag("lastWasSmall");
          restarts.credit = in.real();
          restarts.firstSearch = in.count("evaluations of the first search");
          restarts.evaluations = in.count("evaluations before the last restart");
          restarts.bestCost = in.real();
        });
    return restarts;
  }
}
