package io.snes.recorded;

import io.snes.Result;
import io.snes.Snes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Writes trajectories.csv anew, after a change that is meant to alter the steps of a search:
 *
 * <pre>
 * java -cp snes-core/target/classes:snes-core/target/test-classes io.snes.recorded.WriteTrajectories
 * </pre>
 */
final class WriteTrajectories {
  private static final Path FILE =
      Path.of("snes-core/src/test/resources/io/snes/recorded/trajectories.csv");

  /** The ways to drive a search. They differ, since only {@code run} evaluates the start. */
  enum Loop {
    RUN,
    ASK_TELL
  }

  private WriteTrajectories() {}

  public static void main(String[] args) throws IOException {
    StringBuilder csv = new StringBuilder("example,loop,trajectory\n");
    for (Example example : Example.values()) {
      for (Loop loop : Loop.values()) {
        csv.append(example + "," + loop + "," + trajectory(example, loop) + "\n");
      }
    }
    Files.writeString(FILE, csv);
  }

  /** Returns the digests of a whole search, and how it ended. */
  static String trajectory(Example example, Loop loop) {
    Snes snes = example.builder().build();
    Trace trace = new Trace(example.objective());
    if (loop == Loop.RUN) {
      snes.run(trace);
    }
    while (snes.stopReason().isEmpty()) {
      trace.steps(snes, 1);
    }
    Result result = snes.result();
    return "%s %s after %s generations at %s"
        .formatted(
            trace.marks(),
            result.stopReason(),
            result.generations(),
            Double.toHexString(result.value()));
  }
}
