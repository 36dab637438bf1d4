package io.snes.cli.tune;

import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import io.snes.cli.store.Best;
import io.snes.cli.store.CallLog;
import io.snes.cli.store.Request;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks a finite space outward from its best setting, to find those that no call has had. */
final class Untried {
  private final Task task;
  private final CallLog log;
  private final Set<Setting> reached = new HashSet<>();
  private final Queue<Setting> toOffer = new ArrayDeque<>();
  private final Queue<Setting> toExpand = new ArrayDeque<>();
  private @Nullable Setting centre;

  Untried(Task task, CallLog log) {
    this.task = task;
    this.log = log;
  }

  /** Adds the nearest untried settings to a batch, until it has this size or none is left. */
  void addTo(Set<Request> batch, int size) {
    Setting best = log.best().map(Best::setting).orElseGet(task::start);
    if (!Objects.equals(best, centre)) {
      centre = best;
      reached.clear();
      toOffer.clear();
      toExpand.clear();
      reach(best);
    }
    while (batch.size() < size && !toExpand.isEmpty()) {
      if (toOffer.isEmpty()) {
        expand(toExpand.remove());
      } else {
        Request request = Request.exact(task, toOffer.remove());
        if (log.outcomeOf(request).isEmpty()) {
          batch.add(request);
        }
      }
    }
  }

  private void expand(Setting setting) {
    for (int i = 0; i < task.variables().size(); i++) {
      Variable variable = task.variables().get(i);
      // Choices have no order, so each is next to all the others.
      long step = variable.isChoice() ? variable.choices().size() : 1;
      long from = Math.max((long) variable.lower(), (long) setting.get(i) - step);
      long to = Math.min((long) variable.upper(), (long) setting.get(i) + step);
      for (long value = from; value <= to; value++) {
        reach(setting.with(i, (double) value));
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
