package io.snes.cli.search;

import io.snes.cli.spec.Setting;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Walks a finite space outward from a setting, to find those that no call has had. */
final class Untried {
  private final Encoding encoding;
  private final Set<Setting> reached = new HashSet<>();
  private final Queue<Setting> toOffer = new ArrayDeque<>();
  private final Queue<Setting> toExpand = new ArrayDeque<>();
  private @Nullable Setting centre;

  Untried(Encoding encoding) {
    this.encoding = encoding;
  }

  /** Returns the setting nearest to the best that is new, if there is one left. */
  Optional<Setting> nearestTo(Setting best, Predicate<Setting> isNew) {
    if (!best.equals(centre)) {
      centre = best;
      reached.clear();
      toOffer.clear();
      toExpand.clear();
      reach(best);
    }
    while (!toExpand.isEmpty()) {
      if (toOffer.isEmpty()) {
        expand(toExpand.remove());
      } else {
        Setting setting = toOffer.remove();
        if (isNew.test(setting)) {
          return Optional.of(setting);
        }
      }
    }
    return Optional.empty();
  }

  private void expand(Setting setting) {
    double[] point = encoding.encode(setting);
    List<Axis> axes = encoding.axes();
    for (int i = 0; i < point.length; i++) {
      Axis axis = axes.get(i);
      // Choices have no order, so each is next to all the others.
      long step = Math.max(1, axis.variable().choices().size());
      long from = Math.max((long) axis.lower(), (long) point[i] - step);
      long to = Math.min((long) axis.upper(), (long) point[i] + step);
      double[] neighbour = point.clone();
      for (long coordinate = from; coordinate <= to; coordinate++) {
        neighbour[i] = (double) coordinate;
        reach(encoding.decode(neighbour));
      }
    }
  }

  private void reach(Setting setting) {
    if (reached.add(setting)) {
      toOffer.add(setting);
      toExpand.add(setting);
    }
  }
}
