package io.snes.recorded;

import io.snes.Population;
import io.snes.Snes;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A stage of a search, told from the outside by the population that it hands out. */
enum Stage {
  /** The tenth generation. */
  SAMPLING,
  /** The last candidate is the quadratic model's, and so no mirror image of another. */
  PROPOSAL,
  /** One point, over and over with one seed. */
  REPEAT,
  ZEROS,
  /** Steps from the best point along one axis. */
  AXES,
  /** Steps from the best point, both ways along the line from the start. */
  PATH,
  /** The search has been widened after it had closed in. */
  WIDENED,
  /** Candidates come in mirrored pairs, as only the correlated mode draws them. */
  MIRRORED,
  RESTARTED,
  ESTIMATE;

  /** Returns the number of tells before an example first reaches this stage. */
  int tellsBefore(Example example) {
    Snes snes = example.builder().build();
    Trace trace = new Trace(example.objective());
    int firstSize = snes.ask().size();
    double narrowest = Double.POSITIVE_INFINITY;
    for (int tells = 0; snes.stopReason().isEmpty(); tells++) {
      if (shows(snes, firstSize, narrowest)) {
        return tells;
      }
      narrowest = Math.min(narrowest, snes.sigma()[0]);
      trace.steps(snes, 1);
    }
    throw new IllegalStateException(example + " never reaches " + this);
  }

  private boolean shows(Snes snes, int firstSize, double narrowest) {
    Population population = snes.ask();
    double[] first = population.candidate(0);
    double[] best = snes.result().point();
    long moved = IntStream.range(0, best.length).filter(i -> first[i] != best[i]).count();
    int half = population.size() / 2;
    return switch (this) {
      case SAMPLING -> snes.generation() == 10;
      case PROPOSAL -> !isPair(population, half - 1, 2 * half - 1, snes.mean());
      case REPEAT -> Arrays.equals(first, population.candidate(1));
      case ZEROS -> Arrays.stream(first).allMatch(v -> v == 0);
      case AXES -> moved == 1 && isPair(population, 0, 1, best);
      case PATH -> moved == best.length && isPair(population, 0, 1, best);
      case WIDENED -> snes.sigma()[0] > 1e4 * narrowest;
      case MIRRORED ->
          isPair(population, 0, half, snes.mean()) && isPair(population, 1, half + 1, snes.mean());
      case RESTARTED -> population.size() > firstSize;
      case ESTIMATE -> population.trial(0).generation() < 0;
    };
  }

  /** Says whether two candidates are mirror images about a centre. */
  private static boolean isPair(Population population, int k, int other, double[] centre) {
    double[] a = population.candidate(k);
    double[] b = population.candidate(other);
    return !Arrays.equals(a, b)
        && IntStream.range(0, a.length)
            .allMatch(
                i -> Math.abs(a[i] - centre[i] + (b[i] - centre[i])) <= Math.abs(a[i] - b[i]) / 30);
  }
}
