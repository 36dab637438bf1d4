package io.snes.stopping.probes;

import io.snes.stopping.Lengths;
import io.snes.stopping.probes.ProbeResult.Plain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tries a step of one in each integer and every other option of each choice, singly, and then all
 * those steps together that gained.
 */
final class IntegerProbe implements Probe {
  private final Lengths lengths;
  private final Anchor anchor;
  private final List<Steps.Step> singles = new ArrayList<>();

  /** By single step. */
  private final List<Neighbour> neighbours = new ArrayList<>();

  private double @Nullable [] together;
  private int[] byCost = {};

  IntegerProbe(Lengths lengths, Anchor anchor) {
    this.lengths = lengths;
    this.anchor = anchor;
    for (int i : lengths.where(lengths::isInteger).toArray()) {
      for (double neighbour : lengths.distribution().domain().neighbours(i, anchor.point()[i])) {
        addSingle(i, neighbour);
      }
    }
  }

  private void addSingle(int i, double neighbour) {
    double sample = lengths.space().toSample(i, neighbour);
    if (lengths.space().toPoint(i, sample) == neighbour) { // A log scale may be too coarse for it.
      singles.add(new Steps.Step(i, sample - lengths.sampleOf(i, anchor.point())));
      neighbours.add(new Neighbour(i, (int) (neighbour - anchor.point()[i])));
    }
  }

  boolean hasSteps() {
    return !singles.isEmpty();
  }

  @Override
  public Steps steps() {
    double[] all = together;
    return all == null
        ? new Steps(anchor.point(), i -> 1, lengths.dimension(), singles)
        : Steps.along(anchor.point(), i -> all[i], 1);
  }

  @Override
  public @Nullable ProbeResult observe(double[] costs) {
    if (together != null) {
      return Plain.BETTER_INTEGERS;
    }
    byCost =
        IntStream.range(0, costs.length)
            .boxed()
            .sorted(Comparator.comparingDouble(k -> costs[k]))
            .mapToInt(k -> k)
            .toArray();
    int[] gains = Arrays.stream(byCost).filter(k -> anchor.isBeatenBy(costs[k])).toArray();
    if (gains.length <= 1) {
      return gains.length == 0 ? Plain.PASSED : Plain.BETTER_INTEGERS;
    }
    together = new double[lengths.dimension()];
    for (int rank = gains.length - 1; rank >= 0; rank--) { // Of two steps, the better is kept.
      Steps.Step step = singles.get(gains[rank]);
      together[step.group()] = step.length();
    }
    return null;
  }

  /** Returns the single steps, the best first. */
  List<Neighbour> neighbours() {
    return Arrays.stream(byCost).mapToObj(neighbours::get).toList();
  }
}
