package io.snes.noise;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.ranking.Evaluation;
import java.io.IOException;
import java.util.Arrays;

/**
 * Compares new calls at a point with the evaluation that is known for it. This is the one place
 * where noise is told from an objective that has changed.
 */
public final class RepeatTest {
  /** What the repeats have shown. */
  public enum Outcome {
    /** The point has the evaluation that was known. */
    SAME,
    /** It has another one, and only more repeats can say whether that will last. */
    DIFFERENT,
    /** Calls of one population differ. */
    NOISE,
    /** Calls of one population agree, but populations differ, as when they share a seed. */
    SHARED_NOISE,
    /** Two populations in a row agree on a new evaluation. */
    CHANGED
  }

  private Evaluation known;
  private boolean differed;

  public RepeatTest(Evaluation known) {
    this.known = known.copy();
  }

  /** Takes the evaluations of one population, all at the same point. */
  public Outcome observe(Evaluation[] repeats) {
    Evaluation first = repeats[0];
    if (!Arrays.stream(repeats).allMatch(first::agreesWith)) {
      return Outcome.NOISE;
    }
    boolean same = first.agreesWith(known);
    known = first.copy();
    if (differed) {
      return same ? Outcome.CHANGED : Outcome.SHARED_NOISE;
    }
    differed = !same;
    return same ? Outcome.SAME : Outcome.DIFFERENT;
  }

  /** Returns the latest evaluation of the point. */
  public Evaluation latest() {
    return known;
  }

  public void write(Output out) throws IOException {
    known.write(out);
    out.flag(differed);
  }

  public static RepeatTest read(Input in) throws IOException {
    RepeatTest test = new RepeatTest(Evaluation.read(in));
    test.differed = in.flag("differed");
    return test;
  }
}
