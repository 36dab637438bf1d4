package io.snes.recorded;

import io.snes.Snes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Wrote trajectories.csv, on the jar of release 0.2.0. It holds the steps that no release may
 * change: those of the classic and the accelerated mode, before any stop rule has fired.
 */
final class WriteTrajectories {
  private static final List<Example> EXAMPLES =
      List.of(
          Example.CLASSIC,
          Example.ACCELERATED,
          Example.MAXIMISING,
          Example.OWN_UTILITIES,
          Example.BOUNDS,
          Example.INTEGERS,
          Example.LOG_SCALE,
          Example.RIDGE,
          Example.ZEROS,
          Example.UNBOUNDED);

  private static final int GENERATIONS = 90;

  /** The ways to drive a search. They differ, since only {@code run} evaluates the start. */
  enum Loop {
    RUN,
    ASK_TELL
  }

  private WriteTrajectories() {}

  /** Takes the file to write. */
  public static void main(String[] args) throws IOException {
    StringBuilder csv = new StringBuilder("example,loop,trajectory\n");
    for (Example example : EXAMPLES) {
      for (Loop loop : Loop.values()) {
        csv.append(example + "," + loop + "," + trajectory(example, loop) + "\n");
      }
    }
    Files.writeString(Path.of(args[0]), csv);
  }

  /** Returns the digests of a search's first generations, and its best value. */
  static String trajectory(Example example, Loop loop) {
    Snes snes = example.builder().maxGenerations(GENERATIONS).build();
    Trace trace = new Trace(example.objective());
    if (loop == Loop.RUN) {
      snes.run(trace);
    } else {
      trace.steps(snes, GENERATIONS);
    }
    return trace.marks() + " " + Double.toHexString(snes.result().value());
  }
}
