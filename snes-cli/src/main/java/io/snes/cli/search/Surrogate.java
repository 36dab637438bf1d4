package io.snes.cli.search;

import io.snes.cli.spec.Setting;
import io.snes.cli.store.Call;
import io.snes.cli.store.History;
import io.snes.cli.store.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Bayesian optimisation for the first few dozen calls: it picks the setting that a model of all
 * calls so far finds most promising. An evolution strategy has made only two or three steps by
 * then.
 */
final class Surrogate {
  // How hard the lengths and the next setting are searched for.
  private static final int FITS = 40;
  private static final int CANDIDATES = 300;

  /** The weight of the model's doubt against its expected value. */
  private static final double OPTIMISM = 1;

  private final Encoding encoding;
  private final History history;
  private final Random random;
  private final List<Axis> axes;
  private final boolean[] isChoice;

  /** The model's length for each axis, as a share of its range. Each fit goes on from the last. */
  private double[] lengths;

  Surrogate(Encoding encoding, History history, Random random) {
    this.encoding = encoding;
    this.history = history;
    this.random = random;
    this.axes = encoding.axes();
    this.isChoice = new boolean[axes.size()];
    for (int i = 0; i < isChoice.length; i++) {
      isChoice[i] = axes.get(i).variable().isChoice();
    }
    this.lengths = new double[axes.size()];
    Arrays.fill(lengths, usualLength());
  }

  /** Points are farther apart in more dimensions, so the lengths must grow with them. */
  private double usualLength() {
    return 0.3 * Math.sqrt(axes.size());
  }

  /** Returns the next setting. At least one call must have given a value. */
  Setting next(Collection<Request> running) {
    List<Call> ranked = new ArrayList<>(history.applying());
    ranked.sort(
        Comparator.comparing((Call call) -> !call.outcome().isOk())
            .thenComparing(history.bestFirst()));
    List<double[]> points =
        Stream.concat(ranked.stream().map(Call::request), running.stream())
            .map(request -> sharesOf(request.setting()))
            .toList();
    GaussianProcess model = fit(points, scores(ranked.size(), running.size()));
    double[] best = points.get(0);
    double lowest = Double.POSITIVE_INFINITY;
    for (int k = 0; k < CANDIDATES; k++) {
      // Half of the candidates are near the best call, and half go on from the best candidate.
      double[] candidate = near(k % 2 == 0 ? points.get(0) : best);
      double bound = model.lowerBound(candidate, OPTIMISM);
      if (bound < lowest && points.stream().noneMatch(p -> Arrays.equals(p, candidate))) {
        lowest = bound;
        best = candidate;
      }
    }
    return settingAt(best);
  }

  /**
   * The model is fitted to ranks, so that no scale of the value matters, nor any outlier. A call
   * that is still running counts as middling, which keeps the other workers away from its setting.
   */
  private static double[] scores(int ranked, int running) {
    double[] scores = new double[ranked + running];
    for (int rank = 0; rank < ranked; rank++) {
      scores[rank] = Math.sqrt(12) * ((rank + 0.5) / ranked - 0.5);
    }
    return scores;
  }

  /** Finds likely lengths by random steps. */
  private GaussianProcess fit(List<double[]> points, double[] scores) {
    GaussianProcess model = new GaussianProcess(points, scores, isChoice, lengths);
    for (int k = 0; k < FITS; k++) {
      double[] other = lengths.clone();
      other[random.nextInt(other.length)] *= StrictMath.exp(0.7 * random.nextGaussian());
      GaussianProcess rival = new GaussianProcess(points, scores, isChoice, other);
      if (rival.logLikelihood() + logPrior(other) > model.logLikelihood() + logPrior(lengths)) {
        model = rival;
        lengths = other;
      }
    }
    return model;
  }

  private double logPrior(double[] candidate) {
    double sum = 0;
    for (double length : candidate) {
      double ratio = StrictMath.log(length / usualLength());
      sum -= ratio * ratio / 2;
    }
    return sum;
  }

  /** Returns a point that differs in a few coordinates. */
  private double[] near(double[] point) {
    double[] moved = point.clone();
    for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
      int i = random.nextInt(moved.length);
      double share = isChoice[i] ? random.nextDouble() : moved[i] + 0.2 * random.nextGaussian();
      // A step past an end is reflected.
      moved[i] = axes.get(i).rounded(Math.abs(1 - Math.abs(1 - Math.abs(share))));
    }
    return moved;
  }

  private double[] sharesOf(Setting setting) {
    double[] point = encoding.encode(setting);
    Arrays.setAll(point, i -> axes.get(i).shareOf(point[i]));
    return point;
  }

  private Setting settingAt(double[] shares) {
    double[] point = new double[shares.length];
    Arrays.setAll(point, i -> axes.get(i).at(shares[i]));
    return encoding.decode(point);
  }
}
