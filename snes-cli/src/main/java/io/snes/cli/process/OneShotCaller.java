package io.snes.cli.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.snes.cli.process.Outcome.Kind;
import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Template;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Optional;

/** Starts the program anew for each call, with no input. */
final class OneShotCaller implements Caller {
  /** The time stamp that marks a result file as left from before the call. */
  private static final FileTime STALE = FileTime.fromMillis(1_000_000_000_000L);

  private final Task task;
  private final Launcher launcher;
  private final boolean writesPrograms;

  OneShotCaller(Task task, Launcher launcher) {
    this.task = task;
    this.launcher = launcher;
    this.writesPrograms = task.program().templates().stream().anyMatch(Template::isExecutable);
  }

  @Override
  public Optional<Outcome> call(long number, Setting setting, long seed, Path directory)
      throws IOException, InterruptedException {
    Map<String, String> texts = task.texts(setting, seed, number);
    long suspensions = AwakeClock.suspensions();
    Child child;
    try {
      child =
          writesPrograms ? startAlone(number, texts, directory) : start(number, texts, directory);
    } catch (Launcher.CannotStart e) {
      Outcome failure = launcher.cannotStart(String.valueOf(e.getMessage()));
      return launcher.wasSignalled() ? Optional.empty() : Optional.of(failure);
    }
    double began = AwakeClock.seconds();
    child.closeInput();
    boolean exited = launcher.await(millis -> child.process().waitFor(millis, MILLISECONDS), began);
    double seconds = AwakeClock.seconds() - began;
    boolean timeIsUnknown = task.value().time() && AwakeClock.suspensions() > suspensions;
    boolean brokenOff = (!exited && launcher.isStopped()) || launcher.wasSignalled();
    child.finish();
    if (brokenOff || timeIsUnknown) {
      return Optional.empty();
    }
    if (!exited) {
      return Optional.of(launcher.timedOut(child.answer(), seconds));
    }
    return Optional.of(
        child.process().exitValue() == 0
            ? outcome(child.answer(), task.resultFile(texts, directory), seconds)
            : launcher.exited(child, seconds));
  }

  /**
   * A process that another thread starts while a file is being written holds that file open for a
   * moment, and Linux then refuses to run it as "Text file busy".
   */
  private synchronized Child startAlone(long number, Map<String, String> texts, Path directory)
      throws IOException, InterruptedException {
    return start(number, texts, directory);
  }

  private Child start(long number, Map<String, String> texts, Path directory)
      throws IOException, InterruptedException {
    if (task.usesCallFolders()) {
      task.program().fillTemplates(texts, directory);
    }
    Optional<Path> oldResult = task.resultFile(texts, directory).filter(Files::isRegularFile);
    if (oldResult.isPresent()) {
      Files.setLastModifiedTime(oldResult.get(), STALE);
    }
    return launcher.start(number, texts, directory);
  }

  private Outcome outcome(Answer answer, Optional<Path> resultFile, double seconds)
      throws IOException {
    if (resultFile.isPresent()) {
      Path file = resultFile.get();
      if (!Files.isRegularFile(file) || Files.getLastModifiedTime(file).equals(STALE)) {
        return answer.failure(Kind.FAILED, "did not write " + task.value().file(), seconds);
      }
      answer.takeFile(file);
    }
    return answer.outcome(seconds);
  }
}
