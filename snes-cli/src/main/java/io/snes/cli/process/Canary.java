package io.snes.cli.process;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a signal has reached the calls. A job scheduler signals them along with us, and so
 * does Ctrl-C where there is no {@code setsid}. A call can die of that, or print a half-finished
 * value, before the JVM has heard. An idle {@code cat} gets the same signal at the same time, and
 * then echoes no more.
 */
final class Canary implements AutoCloseable {
  private @Nullable Process cat = start();

  private static @Nullable Process start() {
    try {
      return new ProcessBuilder("cat").start();
    } catch (IOException notPosix) {
      return null;
    }
  }

  /** Returns whether no signal has come. */
  synchronized boolean isAlive() {
    if (cat == null) {
      return true;
    }
    try {
      cat.getOutputStream().write('\n');
      cat.getOutputStream().flush();
      return cat.getInputStream().read() >= 0;
    } catch (IOException dead) {
      return false;
    }
  }

  /** Replaces a canary that died of something that did not concern us. */
  synchronized void revive() {
    close();
    cat = start();
  }

  @Override
  public synchronized void close() {
    if (cat != null) {
      cat.destroyForcibly().onExit().join();
    }
  }
}
