package io.snes.cli.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.snes.cli.process.Outcome.Kind;
import io.snes.cli.spec.Numbers;
import io.snes.cli.spec.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Starts the program, with no shell, and waits for it within the timeout. Thread-safe. */
public final class Launcher {
  private static final int POLL_MILLIS = 20;
  private static final int PATIENCE_MILLIS = 2000;

  /** Something that a call waits for. */
  interface Event {
    /** Waits a little, and returns whether it has happened. */
    boolean await(long millis) throws InterruptedException;
  }

  private final Task task;
  private final Fields.Syntax syntax;
  private final @Nullable Double timeout;
  private final ProcessTrees trees;
  private final Pipes pipes;
  private final Canary canary = new Canary();
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final ExecutorService threads =
      Executors.newCachedThreadPool(BasicThreadFactory.builder().daemon(true).build());

  /**
   * Prepares for the calls of the search in this folder.
   *
   * @param timeout in seconds, or null
   */
  public Launcher(Task task, Path folder, @Nullable Double timeout) throws IOException {
    this.task = task;
    this.syntax = new Fields.Syntax(task.value(), task.measures());
    this.timeout = timeout;
    this.trees = new ProcessTrees(folder);
    this.pipes = new Pipes();
  }

  Answer newAnswer() {
    return new Answer(task, syntax);
  }

  /**
   * Starts the program for a call.
   *
   * @param texts those of the placeholders
   * @throws CannotStart if the system refuses
   */
  Child start(long number, Map<String, String> texts, Path directory)
      throws IOException, InterruptedException {
    List<String> command = task.program().arguments(texts);
    ProcessBuilder builder = trees.builder(command, number).directory(directory.toFile());
    builder.environment().put("PWD", directory.toAbsolutePath().normalize().toString());
    if (task.program().persistent()) {
      // Python keeps what it prints to a pipe until it exits, and each side would wait for ever.
      builder.environment().putIfAbsent("PYTHONUNBUFFERED", "1");
    }
    try {
      Pipes.Started started = pipes.start(builder);
      trees.started(started.process());
      return new Child(started, number, newAnswer(), trees, threads);
    } catch (IOException e) {
      throw new CannotStart(
          Files.isDirectory(directory)
              ? String.valueOf(ExceptionUtils.getRootCause(e).getMessage())
              : directory + " is gone");
    }
  }

  /** Returns whether the event came before the timeout and before {@link #stop()}. */
  boolean await(Event event, double began) throws InterruptedException {
    while (!event.await(POLL_MILLIS)) {
      if (isStopped() || (timeout != null && AwakeClock.seconds() - began >= timeout)) {
        return false;
      }
    }
    return true;
  }

  Outcome timedOut(Answer answer, double seconds) {
    String limit = Numbers.plain(timeout == null ? seconds : timeout);
    return answer.failure(Kind.TIMEOUT, "passed the timeout of " + limit + " s", seconds);
  }

  /** Returns the failure of a program that exited with another code than 0. */
  Outcome exited(Child child, double seconds) {
    int code = child.process().exitValue();
    Outcome outcome = child.answer().failure(Kind.FAILED, "exit code " + code, seconds);
    // setsid stands between us and the program, and reports a program that it cannot start.
    boolean neverStarted = (code == 126 || code == 127) && outcome.stderr().startsWith("setsid: ");
    return neverStarted ? cannotStart(outcome.stderr().replaceFirst(".*: ", "")) : outcome;
  }

  /** A program may be missing for a while, as when it is being rebuilt, so this is one failure. */
  Outcome cannotStart(String cause) {
    String reason = "cannot start " + task.program().command().get(0) + ": " + cause;
    return newAnswer().failure(Kind.FAILED, reason, 0);
  }

  /** Returns whether a signal that stops the search may have reached a call that just ended. */
  boolean wasSignalled() throws InterruptedException {
    if (canary.isAlive()) {
      return false;
    }
    if (stopped.await(PATIENCE_MILLIS, MILLISECONDS)) {
      return true;
    }
    canary.revive();
    return false;
  }

  /** Breaks off the calls that are running, and any later ones. */
  public void stop() {
    stopped.countDown();
  }

  /** Returns whether {@link #stop()} was called. */
  public boolean isStopped() {
    return stopped.getCount() == 0;
  }

  /** Ends whatever earlier calls have left running. */
  public void endLeftovers() throws InterruptedException {
    trees.endAll();
  }

  /** Frees what this launcher holds, once no call is running. */
  public void shutDown() {
    canary.close();
    trees.close();
    pipes.close();
    threads.shutdown();
  }

  /** Says why the system did not start the program. */
  static final class CannotStart extends IOException {
    private static final long serialVersionUID = 1;

    CannotStart(String cause) {
      super(cause);
    }
  }
}
