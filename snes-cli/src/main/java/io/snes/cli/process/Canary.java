package io.snes.cli.process;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether Ctrl-C has reached the calls. A terminal signals them along with us, and a call can
 * die of it, or print a half-finished value, before the JVM has heard. An idle {@code cat} among
 * them gets the same signal at the same time, and then echoes no more.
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
  synchronized boolean sings() {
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
