package io.snes.recorded;

import static java.util.stream.Collectors.joining;

import io.snes.Objective;
import io.snes.Result;
import io.snes.Snes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Writes a checkpoint for every feature and stage of a search, and saved.csv with what each shows.
 * It uses the public API alone. Run it once for each release with a new format, on that release's
 * jar:
 *
 * <pre>
 * java -cp snes-core.jar:snes-core/target/test-classes io.snes.recorded.WriteCheckpoints \
 *     snes-core/src/test/resources/io/snes/checkpoint/format-N
 * </pre>
 */
final class WriteCheckpoints {
  /** The generations after a resume whose candidates are recorded. */
  static final int NEXT_STEPS = 3;

  private static final double[] NOT_ASKED = {};

  private final Path folder;
  private final List<String> rows = new ArrayList<>();

  private WriteCheckpoints(Path folder) {
    this.folder = folder;
  }

  public static void main(String[] args) throws IOException {
    new WriteCheckpoints(Files.createDirectories(Path.of(args[0]))).writeAll();
  }

  private void writeAll() throws IOException {
    rows.add(
        "file,example,seed,generations,evaluations,reason,value,feasible,point,mean,sigma,size,"
            + "pending,next");
    save(Example.CLASSIC, "new", Example.CLASSIC.builder().build(), NOT_ASKED);
    for (Example example : Example.values()) {
      early(example);
      ended(example);
    }
    for (Example example :
        List.of(
            Example.CLASSIC,
            Example.ACCELERATED,
            Example.CORRELATED,
            Example.LOW_RANK,
            Example.FIXED,
            Example.INTEGERS,
            Example.CONSTRAINTS)) {
      asked(example, Stage.SAMPLING);
      thrown(example, "thrown", 94);
    }
    for (Stage stage : List.of(Stage.REPEAT, Stage.AXES, Stage.PATH, Stage.WIDENED)) {
      into(Example.CLASSIC, stage, stage == Stage.WIDENED ? 3 : 0);
      asked(Example.CLASSIC, stage);
    }
    into(Example.ZEROS, Stage.ZEROS, 1);
    asked(Example.ZEROS, Stage.ZEROS);
    into(Example.FIXED, Stage.AXES, 1);
    into(Example.FIXED, Stage.WIDENED, 3);
    asked(Example.CONSTRAINTS, Stage.REPEAT);
    into(Example.CORRELATED, Stage.PROPOSAL, 0);
    asked(Example.CORRELATED, Stage.PROPOSAL);
    into(Example.RIDGE, Stage.MIRRORED, 5);
    into(Example.RESTARTS, Stage.RESTARTED, 5);
    into(Example.RESTARTS_CORRELATED, Stage.RESTARTED, 5);
    asked(Example.NOISY, Stage.REPEAT);
    into(Example.NOISY, Stage.ESTIMATE, 1);
    asked(Example.NOISY, Stage.ESTIMATE);
    thrown(Example.NOISY, "estimate-thrown", 3880);
    warmStart(Example.CLASSIC);
    Files.writeString(folder.resolve("saved.csv"), String.join("\n", rows) + "\n");
  }

  private void early(Example example) throws IOException {
    Snes snes = example.builder().listener(progress -> progress.generation() < 20).build();
    snes.run(example.objective());
    save(example, "early", snes, NOT_ASKED);
  }

  private void ended(Example example) throws IOException {
    Snes snes = example.builder().build();
    snes.run(example.objective());
    save(example, "ended", snes, NOT_ASKED);
  }

  /** Saves after this many populations of a stage. */
  private void into(Example example, Stage stage, int tells) throws IOException {
    Snes snes = example.builder().build();
    new Trace(example.objective()).steps(snes, stage.tellsBefore(example) + (long) tells);
    save(example, label(stage), snes, NOT_ASKED);
  }

  /** Saves between ask and tell, when the constraints have been stated. */
  private void asked(Example example, Stage stage) throws IOException {
    Snes snes = example.builder().build();
    Trace trace = new Trace(example.objective()).steps(snes, stage.tellsBefore(example));
    save(example, label(stage) + "-asked", snes, trace.evaluate(snes.ask()));
  }

  /** Saves after the objective threw in the middle of a population. */
  private void thrown(Example example, String moment, int call) throws IOException {
    Snes snes = example.builder().build();
    AtomicInteger calls = new AtomicInteger();
    try {
      snes.run(
          (x, trial) -> {
            if (calls.incrementAndGet() == call) {
              throw new ArithmeticException();
            }
            return example.objective().evaluate(x, trial);
          });
    } catch (ArithmeticException expected) {
      save(example, moment, snes, NOT_ASKED);
    }
  }

  /** Saves one generation after a resume has found that the objective is another. */
  private void warmStart(Example example) throws IOException {
    Objective.WithTrial earlier = (x, trial) -> example.objective().evaluate(x, trial) + x[0];
    Snes snes = example.builder().build();
    snes.run(earlier);
    Path file = folder.resolve(example.label() + "-warm-start.snes");
    snes.save(file);
    Snes resumed = Snes.resuming(file).listener(progress -> false).build();
    resumed.run(example.objective());
    save(example, "warm-start", resumed, NOT_ASKED);
  }

  private void save(Example example, String moment, Snes snes, double[] pending)
      throws IOException {
    String name = example.label() + "-" + moment;
    Path file = folder.resolve(name + ".snes");
    snes.save(file);

    Snes opened = Snes.resuming(file).build();
    Result result = opened.result();
    rows.add(
        Stream.<Object>of(
                name,
                example,
                result.seed(),
                result.generations(),
                result.evaluations(),
                result.stopReason(),
                result.value(),
                result.isFeasible(),
                words(result.point()),
                words(opened.mean()),
                words(opened.sigma()),
                opened.ask().size(),
                words(pending),
                nextSteps(Snes.resuming(file).build(), example, pending))
            .map(String::valueOf)
            .collect(joining(",")));
  }

  /** Tells the values that a resumed search waits for, and digests the generations after that. */
  static String nextSteps(Snes snes, Example example, double[] pending) {
    if (pending.length > 0) {
      snes.tell(pending);
    }
    return new Trace(example.objective()).steps(snes, NEXT_STEPS).marks();
  }

  private static String label(Stage stage) {
    return stage.name().toLowerCase(Locale.ROOT);
  }

  private static String words(double[] numbers) {
    return Arrays.stream(numbers).mapToObj(Double::toString).collect(joining(" "));
  }
}
