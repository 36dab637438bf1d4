package io.snes.cli.output;

import java.util.concurrent.CompletableFuture;

/** While open, turns Ctrl-C and SIGTERM into a request to stop, and holds the JVM until closed. */
public final class CtrlC implements AutoCloseable {
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private final Thread hook;

  /** Has a signal run {@code requestStop}, on a thread of its own. */
  public CtrlC(Runnable requestStop) {
    hook =
        new Thread(
            () -> {
              requestStop.run();
              closed.join();
            });
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void close() {
    closed.complete(true);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and has just been let go.
    }
  }
}
