package io.snes.cli.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.snes.cli.process.Outcome.Kind;
import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Keeps a program running for each worker, writes each setting to it as a line of JSON, and reads
 * until it prints a value. A program that exits or times out is replaced at the next call.
 */
final class PersistentCaller implements Caller {
  /** How long the programs may take to exit once their input is closed. */
  private static final double EXIT_SECONDS = 2;

  private static final String NO_VALUE = "exited without printing a value";

  private final Task task;
  private final Launcher launcher;
  private final Queue<Child> idle = new ConcurrentLinkedQueue<>();

  PersistentCaller(Task task, Launcher launcher) {
    this.task = task;
    this.launcher = launcher;
  }

  @Override
  public Optional<Outcome> call(long number, Setting setting, long seed, Path directory)
      throws IOException, InterruptedException {
    String line = task.jsonLine(setting, seed);
    Child used = idle.poll();
    if (used != null) {
      checkInStep(used);
      if (used.process().isAlive()) {
        Optional<Outcome> outcome = ask(used, line, launcher.newAnswer());
        // A program may retire after some calls. That is not the fault of the next setting.
        if (outcome.filter(ended -> ended.reason().equals(NO_VALUE)).isEmpty()) {
          return outcome;
        }
      }
      used.end();
    }
    try {
      Child fresh = launcher.start(number, task.texts(setting, task.seed(), number), directory);
      return ask(fresh, line, fresh.answer());
    } catch (Launcher.CannotStart e) {
      Outcome failure = launcher.cannotStart(String.valueOf(e.getMessage()));
      return launcher.wasSignalled() ? Optional.empty() : Optional.of(failure);
    }
  }

  private Optional<Outcome> ask(Child child, String line, Answer answer)
      throws IOException, InterruptedException {
    double began = AwakeClock.seconds();
    child.send(line, answer);
    boolean inTime =
        launcher.await(millis -> answer.awaitValue(millis) || !child.process().isAlive(), began);
    double seconds = AwakeClock.seconds() - began;
    if ((!inTime && launcher.isStopped()) || launcher.wasSignalled()) {
      child.end();
      return Optional.empty();
    }
    if (!inTime) {
      child.end();
      return Optional.of(launcher.timedOut(answer, seconds));
    }
    if (child.process().isAlive()) {
      idle.add(child);
      return Optional.of(answer.outcome(seconds));
    }
    child.finish();
    if (answer.awaitValue(0)) {
      checkInStep(child);
      return Optional.of(answer.outcome(seconds));
    }
    return Optional.of(
        child.process().exitValue() == 0
            ? answer.failure(Kind.FAILED, NO_VALUE, seconds)
            : launcher.exited(child, seconds));
  }

  /** After two values for one setting, each later value would be put down to the wrong setting. */
  private static void checkInStep(Child child) throws IOException {
    if (child.answer().hasSecondValue()) {
      throw new IOException(
          "the --persistent program printed two values for one setting, so the values of this"
              + " search cannot be trusted; print only one, or name it with --value, and tune"
              + " anew");
    }
  }

  @Override
  public void finish() throws IOException, InterruptedException {
    idle.forEach(Child::closeInput);
    double deadline = AwakeClock.seconds() + EXIT_SECONDS;
    for (Child child : idle) {
      long millis = (long) (1000 * (deadline - AwakeClock.seconds()));
      var unused = child.process().waitFor(millis, MILLISECONDS);
      child.finish();
    }
    for (Child child : idle) {
      checkInStep(child);
    }
  }
}
