package io.snes.property;

import io.snes.Progress;
import io.snes.Result;
import io.snes.Snes;
import io.snes.Trial;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/**
 * One seed's problem, searched with that seed's options. To try the seeds from 0 to 9,999:
 *
 * <pre>
 * java -cp snes-core/target/classes:snes-core/target/test-classes io.snes.property.RandomSearch 0 10000
 * </pre>
 */
final class RandomSearch {
  /** A resumed search is compared with the unbroken one for this many generations. */
  private static final int COMPARED = 60;

  private final long seed;
  private final Dice dice;
  private final Problem problem;
  private final Options options;
  private final Path file;

  /** A digest of each generation since the last save. */
  private final List<Integer> sinceSave = new ArrayList<>();

  private long nextSave;
  private boolean saved;

  private RandomSearch(long seed, Path file) {
    this.seed = seed;
    this.dice = new Dice(seed);
    this.problem = Problem.draw(dice);
    this.options = Options.draw(dice, problem);
    this.file = file;
    this.nextSave = dice.from(1, 30);
  }

  /** Prints a line for each seed that fails, from the first argument to before the second. */
  public static void main(String[] args) throws IOException {
    long first = Long.parseLong(args[0]);
    long end = args.length > 1 ? Long.parseLong(args[1]) : first + 1;
    Path file = Files.createTempFile("random-search", ".snes");
    int failures = 0;
    for (long seed = first; seed < end; seed++) {
      Optional<String> failure = failureOf(seed, file);
      failure.ifPresent(System.out::println);
      failures += failure.isPresent() ? 1 : 0;
    }
    Files.delete(file);
    System.out.println(failures + " of " + (end - first) + " seeds failed");
  }

  /** Returns one line on what a seed's search did wrong, if anything. It saves to the file. */
  static Optional<String> failureOf(long seed, Path file) {
    RandomSearch search = new RandomSearch(seed, file);
    Optional<String> failure;
    try {
      failure = search.run();
    } catch (IOException | RuntimeException e) {
      failure = Optional.of("threw " + e + " at " + e.getStackTrace()[0]);
    }
    return failure.map(
        what -> "seed %s: %s | %s | %s".formatted(seed, what, search.problem, search.options));
  }

  private Optional<String> run() throws IOException {
    AtomicReference<Snes> snes = new AtomicReference<>();
    Snes.Builder builder = options.builder(problem, seed);
    snes.set(builder.listener(progress -> record(progress, snes.get())).build());
    Witness witness = new Witness(problem);
    if (options.knownPoint()) {
      Trial known = snes.get().trialAt(problem.each(variable -> variable.nearOptimum(dice)));
      snes.get().tell(known, witness.evaluate(known.point(), known));
    }
    Result result = options.driver().run(snes.get(), witness);

    List<String> broken = new ArrayList<>(Promises.brokenBy(problem, options, witness, result));
    if (saved && !resumesExactly(result)) {
      broken.add("a resume differs");
    }
    String ending =
        " (%s after %s, gap %.1e)"
            .formatted(result.stopReason(), result.evaluations(), problem.gap(result.point()));
    return broken.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", broken) + ending);
  }

  /** Saves at random, ever longer intervals, so that the last save can be in any stage. */
  private boolean record(Progress progress, Snes snes) {
    if (progress.generation() >= nextSave) {
      try {
        snes.save(file);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      saved = true;
      sinceSave.clear();
      nextSave = 1 + (long) (progress.generation() * dice.magnitude(1, 6));
    } else if (sinceSave.size() < COMPARED) {
      sinceSave.add(digest(progress));
    }
    return true;
  }

  private boolean resumesExactly(Result unbroken) throws IOException {
    List<Integer> digests = new ArrayList<>();
    Snes resumed =
        Snes.resuming(file)
            .listener(progress -> digests.add(digest(progress)) && digests.size() < COMPARED)
            .build();
    Result result = options.driver().run(resumed, problem::evaluate);
    return digests.equals(sinceSave)
        && (digests.size() == COMPARED || result.toString().equals(unbroken.toString()));
  }

  private static int digest(Progress progress) {
    return Objects.hash(
        progress.evaluations(),
        progress.best(),
        progress.generationMedian(),
        progress.maxSigma(),
        Arrays.hashCode(progress.mean()));
  }
}
