package io.snes.cli.search;

import io.snes.Backend;
import io.snes.Result;
import io.snes.Snes;
import io.snes.Trial;
import io.snes.cli.process.Outcome;
import io.snes.cli.spec.Constraint;
import io.snes.cli.spec.Limits;
import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import io.snes.cli.store.Best;
import io.snes.cli.store.Bookmark.Beginning;
import io.snes.cli.store.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The library's search, in terms of requests and outcomes. */
final class Optimiser {
  /** Each doubles the population, so these outlast any budget of calls. */
  private static final int RESTARTS = 9;

  private final Task task;
  private final Encoding encoding;
  private final Beginning beginning;
  private Snes snes;

  /** Several trials may round to one setting, and then share its call. */
  private final Map<Request, List<Trial>> open = new LinkedHashMap<>();

  private Optimiser(Task task, Encoding encoding, Beginning beginning, Snes.Builder builder) {
    this.task = task;
    this.encoding = encoding;
    this.beginning = beginning;
    this.snes = build(builder);
  }

  /** Begins a search that may make this many calls. */
  static Optimiser begin(
      Task task,
      Limits limits,
      Encoding encoding,
      Setting centre,
      Beginning beginning,
      long calls) {
    Snes.Builder builder =
        encoding
            .newSearch(centre)
            .correlated()
            .asynchronous(limits.workers())
            .restarts(RESTARTS)
            // A search that takes over from another must not draw the same settings and seeds.
            .seed(task.seed() + ((long) beginning.calls() << 32));
    if (task.noisy()) {
      limit(builder.noisy(), limits, beginning, calls);
    }
    return new Optimiser(task, encoding, beginning, builder);
  }

  static Optimiser resume(Task task, Encoding encoding, Beginning beginning, Path checkpoint)
      throws IOException {
    Optimiser resumed = new Optimiser(task, encoding, beginning, Snes.resuming(checkpoint));
    resumed.snes.openTrials().forEach(resumed::open);
    return resumed;
  }

  private static Snes build(Snes.Builder builder) {
    return builder.backend(Backend.SCALAR).build();
  }

  /** A noisy search must see its end coming, to measure its result afresh. */
  private static Snes.Builder limit(
      Snes.Builder builder, Limits limits, Beginning beginning, long evaluations) {
    builder.maxEvaluations(Math.max(1, evaluations));
    if (limits.target() != null) {
      builder.target(limits.target());
    }
    if (limits.maxSeconds() != null) {
      double seconds = Math.max(0, limits.maxSeconds() - beginning.seconds());
      builder.maxTime(Duration.ofMillis((long) (1e3 * seconds)));
    }
    return builder;
  }

  /**
   * Gives a noisy search new limits, which the library takes only when it resumes.
   *
   * @param calls how many more it may ask for
   */
  void renewLimits(Limits limits, long calls) throws IOException {
    long evaluations =
        limits.maxEvaluations() == null ? Long.MAX_VALUE : snes.evaluations() + open.size() + calls;
    Path file = Files.createTempFile("snes", ".snes");
    try {
      snes.save(file);
      snes = build(limit(Snes.resuming(file), limits, beginning, evaluations));
    } finally {
      Files.deleteIfExists(file);
    }
    open.clear();
    snes.openTrials().forEach(this::open);
  }

  Beginning beginning() {
    return beginning;
  }

  /** Returns the requests whose outcomes the library waits for, oldest first. */
  Set<Request> openRequests() {
    return open.keySet();
  }

  /** Returns the next request, which may be one that is open or has been told before. */
  Request ask() {
    return open(snes.askOne());
  }

  private Request open(Trial trial) {
    Request request = requestOf(trial);
    open.computeIfAbsent(request, unused -> new ArrayList<>()).add(trial);
    return request;
  }

  private Request requestOf(Trial trial) {
    Setting setting = encoding.decode(trial.point());
    return task.noisy()
        ? new Request(setting, trial.seed(), beginning.calls() + trial.id() + 1)
        : Request.exact(task, setting);
  }

  /** Tells the outcome of a request from {@link #ask()}; does nothing for any other. */
  void tell(Request request, Outcome outcome) {
    List<Trial> trials = open.remove(request);
    if (trials != null) {
      trials.forEach(trial -> tell(trial, outcome));
    }
  }

  /** Tells the outcome of a setting that was not the library's idea. */
  void tellKnown(Setting setting, Outcome outcome) {
    tell(snes.trialAt(encoding.encode(setting)), outcome);
  }

  /** A failure has NaN for its value and its measures, which ranks it last. */
  private void tell(Trial trial, Outcome outcome) {
    for (Constraint constraint : task.constraints()) {
      constraint.stateIn(trial, outcome.measures().getOrDefault(constraint.name(), Double.NaN));
    }
    snes.tell(trial, outcome.value());
  }

  /** Returns why the library has nothing more to ask, if that is so. */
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

  /** Returns the result of a noisy search, with a value only once fresh calls have measured it. */
  Best estimate() {
    Result result = snes.result();
    double error = result.standardError();
    double value = Double.isNaN(error) ? Double.NaN : result.value();
    return new Best(encoding.decode(result.point()), value, error, Map.of(), result.isFeasible());
  }

  /** Returns what the calls of a noisy search have typically given of late. */
  double typicalValue() {
    return snes.result().value();
  }

  void save(Path checkpoint) throws IOException {
    snes.save(checkpoint);
  }
}
