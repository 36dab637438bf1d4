package io.snes.engine.state;

import static io.snes.kernel.Elementary.clamp;
import static io.snes.kernel.Kernel.MAX_MEAN;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.input.Checks;
import io.snes.kernel.UniformStream;
import io.snes.ranking.Best;
import io.snes.ranking.Evaluation;
import io.snes.space.Domain;
import io.snes.space.Space;
import java.io.IOException;
import java.util.Arrays;

/**
 * One option's own search for the ordered variables that suit it. It keeps the best point that had
 * the option, and varies a few coordinates of that at a time: most settings are good for every
 * option, and only some, such as a learning rate, have to be found anew.
 */
final class Challenger {
  /** Its memory, besides its point. */
  static final int BYTES = 128;

  /** The share of the tries that take coordinates over from the best point of the whole search. */
  private static final double CROSSOVER = 0.25;

  // The lengths of steps, in initial sigmas. They are uniform on a log scale between these.
  private static final double SHORTEST = 0.05;
  private static final double LONGEST = 1.5;

  /** After each coordinate that a try has moved, it moves another with this probability. */
  private static final double MORE = 0.33;

  /** Only a gain of this share of its distance from the best cost earns it further tries. */
  private static final double CATCHING_UP = 0.1;

  final int choice;
  final int option;

  // Of the ordered variables.
  private final Domain domain;
  private final Space space;

  /** The ordered variables of its best point, as a shared array; empty until there is one. */
  private double[] ordered = {};

  private Evaluation evaluation = new Evaluation();

  /** The tries since it last caught up. */
  private int failures;

  /** Whether it has tried the best point of the whole search, with only its own option changed. */
  private boolean triedSingleChange;

  Challenger(int choice, int option, Domain domain, Space space) {
    this.choice = choice;
    this.option = option;
    this.domain = domain;
    this.space = space;
  }

  Evaluation evaluation() {
    return evaluation;
  }

  int failures() {
    return failures;
  }

  boolean hasTriedSingleChange() {
    return triedSingleChange;
  }

  /** Takes the ordered variables of a point that has this option, and keeps them if they gain. */
  void offer(double[] itsOrdered, Evaluation itsEvaluation, Best best, double[] scales) {
    if (Evaluation.compare(itsEvaluation, evaluation, scales) < 0) {
      double gain = evaluation.cost() - itsEvaluation.cost();
      boolean slight =
          evaluation.isFeasible() && gain < CATCHING_UP * (evaluation.cost() - best.cost());
      failures = slight ? failures : 0;
      ordered = itsOrdered;
      evaluation.set(itsEvaluation);
    }
  }

  /** Gives it a new chance, since the other choices of the best point have changed. */
  void renew() {
    failures = 0;
    triedSingleChange = false;
  }

  /** Forgets its best point, whose value no longer holds. */
  void forget() {
    ordered = new double[0];
    evaluation.clear();
    renew();
  }

  /** Returns the ordered variables of its next try, given those of the best point of the search. */
  double[] next(double[] best, UniformStream random) {
    failures++;
    if (!triedSingleChange) {
      triedSingleChange = true;
      return best.clone();
    }
    double[] own = ordered.length == 0 ? best : ordered;
    if (random.next() < CROSSOVER) {
      double[] mixed = new double[own.length];
      Arrays.setAll(mixed, i -> random.next() < 0.5 ? best[i] : own[i]);
      if (!Arrays.equals(mixed, own) && !Arrays.equals(mixed, best)) {
        return mixed;
      }
    }
    return mutated(own, best, random);
  }

  private double[] mutated(double[] own, double[] best, UniformStream random) {
    double[] point = own.clone();
    double length = SHORTEST * StrictMath.pow(LONGEST / SHORTEST, random.next());
    do {
      // A coordinate in which the option has already left the best point is likelier to matter.
      int first = random.below(own.length);
      int second = random.below(own.length);
      int i = distance(second, own, best) > distance(first, own, best) ? second : first;
      point[i] = moved(i, own[i], length * domain.sigma(i), random);
    } while (random.next() < MORE);
    return point;
  }

  /** Returns how far apart two points are in a coordinate, in initial sigmas. */
  private double distance(int i, double[] a, double[] b) {
    return Math.abs(space.toSample(i, a[i]) - space.toSample(i, b[i])) / domain.sigma(i);
  }

  /** Returns a coordinate after a step up or down, which takes an integer at least to the next. */
  private double moved(int i, double x, double length, UniformStream random) {
    double sample = space.toSample(i, x);
    double step = Math.max(length * (0.5 + random.next()), space.leastStep(i, sample));
    double signed = random.next() < 0.5 ? step : -step;
    double result = space.toPoint(i, clamp(sample + signed, -MAX_MEAN, MAX_MEAN));
    // An integer at a bound can only go the other way.
    return result != x ? result : space.toPoint(i, clamp(sample - signed, -MAX_MEAN, MAX_MEAN));
  }

  void write(Output out) throws IOException {
    out.reals(ordered);
    evaluation.write(out);
    out.integer(failures);
    out.flag(triedSingleChange);
  }

  void read(Input in) throws IOException {
    ordered = in.reals("a challenger's point");
    if (ordered.length > 0) {
      Checks.length("a challenger's point", ordered.length, domain.dimension());
    }
    evaluation = Evaluation.read(in);
    failures = in.smallCount("failures");
    triedSingleChange = in.flag("triedSingleChange");
  }
}
