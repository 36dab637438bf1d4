package io.snes;

import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;

/** Workers whose calls take exp(N(0, 1)) units of simulated time. */
public final class Simulation {
  private record Call(double end, Trial trial) {}

  private final int workers;
  private final Random random;
  private double now;

  public Simulation(int workers, long seed) {
    this.workers = workers;
    this.random = new Random(seed);
  }

  /**
   * Runs a search one trial at a time, and loses a share of the calls. Returns the time at its end.
   */
  public double oneAtATime(Snes snes, Objective.WithTrial f, double lost) {
    PriorityQueue<Call> calls = new PriorityQueue<>(Comparator.comparingDouble(Call::end));
    while (!snes.stopReason().equals(Optional.of(StopReason.TARGET_REACHED))) {
      while (calls.size() < workers && snes.stopReason().isEmpty()) {
        calls.add(new Call(now + duration(), snes.askOne()));
      }
      if (calls.isEmpty()) {
        break;
      }
      Call call = calls.remove();
      now = call.end();
      if (random.nextDouble() < lost) {
        snes.abandon(call.trial());
      } else {
        snes.tell(call.trial(), f.evaluate(call.trial().point(), call.trial()));
      }
    }
    return now;
  }

  /** Runs a search that waits for each generation. Returns the time at its end. */
  public double byGenerations(Snes snes, Objective.WithTrial f) {
    while (snes.stopReason().isEmpty()) {
      Population population = snes.ask();
      PriorityQueue<Double> free = new PriorityQueue<>(Collections.nCopies(workers, now));
      double[] values = new double[population.size()];
      for (int k = 0; k < values.length; k++) {
        values[k] = f.evaluate(population.candidate(k), population.trial(k));
        free.add(free.remove() + duration());
      }
      now = Collections.max(free);
      snes.tell(values);
    }
    return now;
  }

  private double duration() {
    return StrictMath.exp(random.nextGaussian());
  }
}
