package io.snes.cli.tune;

import io.snes.Backend;
import io.snes.Population;
import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import io.snes.cli.process.Outcome;
import io.snes.cli.spec.Constraint;
import io.snes.cli.spec.Limits;
import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import io.snes.cli.store.Best;
import io.snes.cli.store.CallLog;
import io.snes.cli.store.Plan;
import io.snes.cli.store.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The library's search, in terms of requests and outcomes. */
final class Search {
  /** Each doubles the population, so these outlast any budget of calls. */
  private static final int RESTARTS = 9;

  private final Task task;
  private final Encoding encoding;
  private final Snes snes;

  /** Of a noisy search, as of its last generation. */
  private Result result;

  private Search(Plan plan, Encoding encoding, Snes.Builder builder) {
    this.task = plan.task();
    Limits limits = plan.limits();
    this.encoding = encoding;
    if (task.noisy()) {
      // The library must see the end coming, to measure its result afresh.
      Optional.ofNullable(limits.maxEvaluations()).ifPresent(builder::maxEvaluations);
      Optional.ofNullable(limits.target()).ifPresent(builder::target);
      Optional.ofNullable(limits.maxSeconds())
          .ifPresent(seconds -> builder.maxTime(Duration.ofMillis((long) (1e3 * seconds))));
    }
    this.snes = builder.restarts(RESTARTS).backend(Backend.SCALAR).build();
    this.result = snes.result();
  }

  /** Goes on from the checkpoint, or begins if there is none. */
  static Search of(Plan plan, Path checkpoint) throws IOException {
    Task task = plan.task();
    Encoding encoding = new Encoding(task);
    if (Files.exists(checkpoint)) {
      return new Search(plan, encoding, Snes.resuming(checkpoint));
    }
    Snes.Builder builder =
        encoding.newSearch().correlated().seed(task.seed()).backend(Backend.SCALAR);
    if (task.noisy()) {
      builder.noisy();
    }
    int usual = builder.build().ask().size();
    int idle = Math.floorMod(-usual, plan.limits().workers());
    return new Search(plan, encoding, idle == 0 ? builder : builder.populationSize(usual + idle));
  }

  /** Returns the start, if the user gave one: the result should be no worse than that. */
  Optional<Request> usersStart() {
    boolean given = task.variables().stream().anyMatch(variable -> variable.start() != null);
    return given && !task.noisy()
        ? Optional.of(Request.exact(task, task.start()))
        : Optional.empty();
  }

  List<Request> ask() {
    Population population = snes.ask();
    List<Request> requests = new ArrayList<>();
    for (int k = 0; k < population.size(); k++) {
      Setting setting = encoding.decode(population.candidate(k));
      requests.add(
          task.noisy()
              ? new Request(setting, population.trial(k).seed(), snes.evaluations() + k)
              : Request.exact(task, setting));
    }
    return requests;
  }

  /** Takes the outcome of each request of the last {@link #ask()}. NaN ranks a failure last. */
  void tell(List<Outcome> outcomes) {
    Population population = snes.ask();
    for (int k = 0; k < outcomes.size(); k++) {
      for (Constraint constraint : task.constraints()) {
        double measure = outcomes.get(k).measures().getOrDefault(constraint.name(), Double.NaN);
        constraint.stateIn(population.trial(k), measure);
      }
    }
    snes.tell(outcomes.stream().mapToDouble(Outcome::value).toArray());
    if (task.noisy()) {
      result = snes.result();
    }
  }

  /** Returns why the search has nothing more to ask, if that is so. */
  Optional<Ending> ending() {
    return snes.stopReason()
        .map(
            reason ->
                switch (reason) {
                  case TARGET_REACHED -> Ending.TARGET_REACHED;
                  case MAX_EVALUATIONS -> Ending.MAX_EVALUATIONS;
                  case MAX_TIME -> Ending.MAX_TIME;
                  default -> Ending.SETTLED;
                });
  }

  /** Under noise one call proves nothing, and the best is the centre of the search. */
  Optional<Best> best(CallLog log) {
    if (!task.noisy() || log.best().isEmpty()) {
      return log.best();
    }
    Result now = snes.result();
    double estimate = now.stopReason() == StopReason.NOT_STOPPED ? Double.NaN : now.value();
    return Optional.of(
        new Best(encoding.decode(now.point()), estimate, Map.of(), now.isFeasible()));
  }

  /** Returns the best feasible value; under noise, a typical one of late; or else NaN. */
  double valueSoFar(CallLog log) {
    return task.noisy()
        ? result.value()
        : log.best().filter(Best::feasible).map(Best::value).orElse(Double.NaN);
  }

  void save(Path checkpoint) throws IOException {
    snes.save(checkpoint);
  }
}
