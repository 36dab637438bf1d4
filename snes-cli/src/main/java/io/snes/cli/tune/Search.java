package io.snes.cli.tune;

import io.snes.Backend;
import io.snes.Population;
import io.snes.Snes;
import io.snes.cli.process.Outcome;
import io.snes.cli.spec.Limits;
import io.snes.cli.spec.Task;
import io.snes.cli.store.Best;
import io.snes.cli.store.CallLog;
import io.snes.cli.store.Plan;
import io.snes.cli.store.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The library's search, in terms of requests and outcomes. */
final class Search {
  /** Each doubles the population, so these outlast any budget of calls. */
  private static final int RESTARTS = 9;

  private final Task task;
  private final Limits limits;
  private final Encoding encoding;
  private final Snes snes;

  private Search(Plan plan, Encoding encoding, Snes.Builder builder) {
    this.task = plan.task();
    this.limits = plan.limits();
    this.encoding = encoding;
    this.snes = builder.restarts(RESTARTS).backend(Backend.SCALAR).build();
  }

  /** Goes on from the checkpoint, or begins if there is none. */
  static Search of(Plan plan, Path checkpoint) throws IOException {
    Encoding encoding = new Encoding(plan.task());
    if (Files.exists(checkpoint)) {
      return new Search(plan, encoding, Snes.resuming(checkpoint));
    }
    Snes.Builder builder = encoding.newSearch().backend(Backend.SCALAR);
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
      requests.add(Request.exact(task, encoding.decode(population.candidate(k))));
    }
    return requests;
  }

  void tell(List<Outcome> outcomes) {
    snes.tell(outcomes.stream().mapToDouble(Outcome::value).toArray());
  }

  /** Returns why the search has nothing more to ask, if that is so. */
  Optional<Ending> ending() {
    return snes.stopReason().map(reason -> Ending.SETTLED);
  }

  boolean hasReachedTarget(CallLog log) {
    Double target = limits.target();
    return target != null
        && log.best()
            .filter(best -> best.feasible() && task.cost(best.value()) <= task.cost(target))
            .isPresent();
  }

  Optional<Best> best(CallLog log) {
    return log.best();
  }

  double bestValue(CallLog log) {
    return best(log).filter(Best::feasible).map(Best::value).orElse(Double.NaN);
  }

  void save(Path checkpoint) throws IOException {
    snes.save(checkpoint);
  }
}
