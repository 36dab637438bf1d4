package io.snes.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A running program, whose output goes to the answer of the call that it is working on. */
final class Child {
  private static final int LAST_OUTPUT_MILLIS = 1000;
  private static final int PATIENCE_MILLIS = 2000;

  private final Pipes.Started started;
  private final long number;
  private final ProcessTrees trees;
  private final Executor threads;
  private final AtomicInteger openStreams = new AtomicInteger(2);
  private final CountDownLatch allRead = new CountDownLatch(1);
  private volatile Answer answer;

  /** The number is that of the call for which the program was started. */
  Child(Pipes.Started started, long number, Answer answer, ProcessTrees trees, Executor threads) {
    this.started = started;
    this.number = number;
    this.answer = answer;
    this.trees = trees;
    this.threads = threads;
    threads.execute(() -> read(started.output(), line -> this.answer.takeOutput(line)));
    threads.execute(() -> read(started.errors(), line -> this.answer.takeError(line)));
  }

  private void read(InputStream stream, Consumer<String> reader) {
    Lines.read(stream, reader);
    if (openStreams.decrementAndGet() == 0) {
      started.release().run();
      allRead.countDown();
    }
  }

  Process process() {
    return started.process();
  }

  Answer answer() {
    return answer;
  }

  /** Writes a line to the program, whose output goes to this answer from now on. */
  void send(String line, Answer next) {
    answer = next;
    // On another thread, so that a program that does not read can still time out.
    threads.execute(
        () -> {
          try {
            process().getOutputStream().write(line.getBytes(UTF_8));
            process().getOutputStream().flush();
          } catch (IOException exited) {
            // The caller sees the exit.
          }
        });
  }

  void closeInput() {
    try {
      process().getOutputStream().close();
    } catch (IOException exited) {
      // There is nobody to tell.
    }
  }

  /** Reads the rest of the output, after ending the program and its children if they hold it up. */
  void finish() throws InterruptedException {
    // Output that stays open after the exit is held by something that the call left running.
    if (process().isAlive() || !allRead.await(LAST_OUTPUT_MILLIS, MILLISECONDS)) {
      end();
    }
  }

  /** Ends the program and all that it has started, and reads the rest of the output. */
  void end() throws InterruptedException {
    trees.end(process(), number);
    var unused = allRead.await(PATIENCE_MILLIS, MILLISECONDS);
  }
}
