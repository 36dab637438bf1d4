package io.snes.cli.output;

import java.io.PrintWriter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Progress for a log: the first and last status, and lines at widening intervals between. */
final class LineDisplay implements Display {
  private static final long LEAST_GAP_MILLIS = 500;
  private static final long GREATEST_GAP_MILLIS = 60_000;

  private final PrintWriter out;
  private long dueMillis;
  private @Nullable Status unprinted;

  LineDisplay(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void show(Status status) {
    unprinted = status;
    long now = status.elapsed().toMillis();
    if (now >= dueMillis) {
      print(status);
      dueMillis = now + Math.min(Math.max(now / 10, LEAST_GAP_MILLIS), GREATEST_GAP_MILLIS);
    }
  }

  @Override
  public void close() {
    if (unprinted != null) {
      print(unprinted);
    }
  }

  private void print(Status status) {
    out.printf(Locale.ROOT, "%7.1f s  %s%n", status.elapsed().toMillis() / 1e3, status.line());
    unprinted = null;
  }
}
