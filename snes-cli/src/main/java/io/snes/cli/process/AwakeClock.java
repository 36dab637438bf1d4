package io.snes.cli.process;

import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/**
 * A clock that stands still while this JVM is suspended, as by Ctrl-Z. A timer reads it ten times a
 * second, so a long gap between two readings can only be a suspension.
 */
public final class AwakeClock {
  private static final long TICK_MILLIS = 100;
  private static final long LONGEST_GAP_NANOS = TimeUnit.SECONDS.toNanos(1);

  private static long lastReading = System.nanoTime();
  private static long awakeNanos;
  private static long suspensions;

  static {
    var unused =
        Executors.newSingleThreadScheduledExecutor(
                BasicThreadFactory.builder().daemon(true).build())
            .scheduleWithFixedDelay(AwakeClock::seconds, 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
  }

  private AwakeClock() {}

  /** Returns the seconds for which this JVM has been awake since an arbitrary moment. */
  public static synchronized double seconds() {
    long now = System.nanoTime();
    if (now - lastReading > LONGEST_GAP_NANOS) {
      suspensions++;
    } else {
      awakeNanos += now - lastReading;
    }
    lastReading = now;
    return awakeNanos / 1e9;
  }

  /** Returns how many suspensions there were up to the last reading. */
  static synchronized long suspensions() {
    return suspensions;
  }
}
