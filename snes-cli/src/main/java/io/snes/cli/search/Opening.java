package io.snes.cli.search;

import io.snes.cli.spec.Numbers;
import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import io.snes.cli.store.Best;
import io.snes.cli.store.Call;
import io.snes.cli.store.History;
import io.snes.cli.store.Request;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Queue;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The calls before the library's search, which then sets out from the best of them.
 *
 * <ol>
 *   <li>The start.
 *   <li>After earlier calls, the {@link NewGround}. If nothing says where to look, a {@link
 *       Survey}.
 *   <li>More of the survey, for as long as every call has failed.
 *   <li>The picks of the {@link Surrogate}, unless the search is to stay near its start.
 * </ol>
 */
final class Opening {
  /** The surrogate picks settings until there are this many calls. */
  private static final int GUIDED_CALLS = 60;

  private final Task task;
  private final Encoding encoding;
  private final History history;
  private final Survey survey;
  private final Surrogate surrogate;

  /** It gives the start its choices, so that no choice is favoured. */
  private final Setting randomSetting;

  /** Null until it is needed, since a resumed search is told its earlier calls first. */
  private @Nullable Queue<Setting> planned;

  private boolean staysNearStart;

  Opening(Task task, Encoding encoding, History history) {
    this.task = task;
    this.encoding = encoding;
    this.history = history;
    // The multiplier spreads seeds such as 1 and 2, whose first draws would be alike.
    Random random = new Random(task.seed() * 0x9E3779B97F4A7C15L);
    this.randomSetting = new Survey(encoding, random).next();
    this.survey = new Survey(encoding, random);
    this.surrogate = new Surrogate(encoding, history, random);
  }

  /** Returns whether calls have failed, and none that applies gave a value. */
  boolean onlyFails() {
    return history.bestCall().isEmpty()
        && (!history.applying().isEmpty()
            || history.all().stream().anyMatch(call -> call.origin() == Call.Origin.WITHDRAWN));
  }

  boolean isOver(Collection<Request> running) {
    // Under noise the best of a few calls is only the luckiest.
    return !onlyFails() && (task.noisy() || (planned().isEmpty() && !isGuided(running)));
  }

  Setting next(Collection<Request> running) {
    if (!planned().isEmpty()) {
      return planned().remove();
    }
    return isGuided(running) && history.bestCall().isPresent()
        ? surrogate.next(running)
        : survey.next();
  }

  private boolean isGuided(Collection<Request> running) {
    return !staysNearStart && history.applying().size() + running.size() < GUIDED_CALLS;
  }

  private Queue<Setting> planned() {
    if (planned == null) {
      planned = new ArrayDeque<>(List.of(start()));
      boolean hasOverview = history.applying().size() >= Survey.SIZE;
      staysNearStart = isStartGiven() || (earlierBest().isPresent() && !hasOverview);
      Optional<Best> best = history.best();
      if (best.isPresent() && hasOverview) {
        planned.addAll(NewGround.around(best.get().setting(), history.applying(), encoding));
      } else if (!staysNearStart) {
        Stream.generate(survey::next).limit(Survey.SIZE).forEach(planned::add);
      }
    }
    return planned;
  }

  /** A start for only some of the ranges leaves the others to be looked over. */
  private boolean isStartGiven() {
    List<Variable> free = encoding.axes().stream().map(Axis::variable).toList();
    return free.stream().anyMatch(variable -> variable.sigma() != null)
        || (free.stream().anyMatch(variable -> variable.start() != null)
            && free.stream().allMatch(variable -> variable.start() != null || variable.isChoice()));
  }

  /** Returns the setting from which the library's search sets out. */
  Setting centre() {
    return history.best().map(Best::setting).orElseGet(this::start);
  }

  /** Takes each value from :start, or else from the best earlier call, or else from the middle. */
  private Setting start() {
    Map<String, String> earlier = earlierBest().map(Setting::variables).orElse(Map.of());
    Map<String, String> texts = new HashMap<>(randomSetting.variables());
    for (Axis axis : encoding.axes()) {
      Variable variable = axis.variable();
      String middle =
          variable.isChoice() ? randomSetting.text(variable) : axis.decode(axis.at(0.5));
      texts.put(
          variable.name(),
          variable
              .startText()
              .or(() -> nearest(variable, earlier.get(variable.name())))
              .orElse(middle));
    }
    return new Setting(texts);
  }

  /** It may be from before the variables were changed, and so not apply. */
  private Optional<Setting> earlierBest() {
    return history.all().stream()
        .filter(call -> call.outcome().isOk())
        .min(history.bestFirst())
        .map(call -> call.request().setting());
  }

  private static Optional<String> nearest(Variable variable, @Nullable String text) {
    if (text == null) {
      return Optional.empty();
    }
    OptionalDouble value = variable.isChoice() ? variable.valueOf(text) : Numbers.parse(text);
    return value.stream().mapToObj(number -> variable.text(variable.nearest(number))).findAny();
  }
}
