package io.snes.stopping.probes;

import io.snes.distribution.Probes;
import io.snes.noise.RepeatTest;
import io.snes.stopping.Lengths;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Spreads a probe's steps over populations of the usual size. A step whose cost is NaN is tried
 * again, since the call may have been lost, and a lost call must not hide a way down.
 */
final class Round {
  private static final int TRIES = 2;

  private final Steps steps;
  private final double[] costs;
  private final int[] tries;
  private final Deque<Integer> waiting = new ArrayDeque<>();
  private boolean callsGetLost;

  Round(Steps steps, boolean callsGetLost) {
    this.steps = steps;
    this.costs = new double[steps.list().size()];
    this.tries = new int[costs.length];
    this.callsGetLost = callsGetLost;
    IntStream.range(0, costs.length).forEach(waiting::add);
  }

  /** Returns the next steps as a population. If too few are left, they are repeated. */
  Probes population(int size, Lengths lengths) {
    List<Steps.Step> next = waiting.stream().limit(size).map(steps.list()::get).toList();
    int[] group = new int[size];
    double[] length = new double[size];
    Arrays.setAll(group, k -> next.get(k % next.size()).group());
    Arrays.setAll(length, k -> next.get(k % next.size()).length());
    return new Probes(
        lengths.space(), steps.base(), steps.direction(), steps.groups(), group, length);
  }

  void observe(double[] told) {
    int distinct = Math.min(told.length, waiting.size());
    for (int first = 0; first < distinct; first++) {
      int step = waiting.remove();
      costs[step] = Double.NaN;
      for (int k = first; k < told.length; k += distinct) {
        costs[step] = Double.isNaN(told[k]) ? costs[step] : told[k];
        tries[step] += Double.isNaN(told[k]) ? 1 : 0;
      }
      if (!Double.isNaN(costs[step])) {
        callsGetLost |= tries[step] > 0;
      } else if (tries[step] < (callsGetLost ? RepeatTest.MAX_LOST_CALLS : TRIES)) {
        waiting.add(step);
      }
    }
  }

  boolean isDone() {
    return waiting.isEmpty();
  }

  /** Says whether a step has given both NaN and a cost, in this round or an earlier one. */
  boolean callsGetLost() {
    return callsGetLost;
  }

  double[] costs() {
    return costs;
  }
}
