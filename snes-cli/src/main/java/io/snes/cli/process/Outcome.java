package io.snes.cli.process;

import java.util.Map;

/**
 * How a call ended.
 *
 * @param value NaN unless the call was {@link Kind#OK}
 * @param measures what the program printed for the constraints, by name
 * @param reason why it failed; else empty
 * @param stderr the end of its standard error, on one line
 * @param stdout the end of its standard output, on one line
 */
public record Outcome(
    Kind kind,
    double value,
    Map<String, Double> measures,
    double seconds,
    String reason,
    String stderr,
    String stdout) {
  /** Whether there is a value. */
  public enum Kind {
    OK,
    FAILED,
    TIMEOUT
  }

  /** Returns whether the call gave a value. */
  public boolean isOk() {
    return kind == Kind.OK;
  }

  /** Returns the reason for a failure together with what the program had to say. */
  public String explanation() {
    return reason
        + (stderr.isEmpty() ? "" : "; its standard error ends: " + stderr)
        + (stdout.isEmpty() ? "" : "; its standard output ends: " + stdout);
  }
}
