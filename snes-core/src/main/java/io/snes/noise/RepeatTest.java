package io.snes.noise;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.ranking.Evaluation;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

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
    CHANGED,
    /** Every call so far gave NaN. They may have been lost, so only more repeats can tell. */
    LOST,
    /** So many calls in a row gave NaN that the point has no value any more. */
    UNDEFINED
  }

  /** If half of all calls are lost, this many in a row are lost once in a million times. */
  public static final int MAX_LOST_CALLS = 20;

  private Evaluation known;
  private boolean differed;
  private int lostInARow;
  private boolean anyLost;

  public RepeatTest(Evaluation known) {
    this.known = known.copy();
  }

  /** Takes the evaluations of one population, all at the same point. A NaN is no second value. */
  public Outcome observe(Evaluation[] repeats) {
    List<Evaluation> answers =
        Arrays.stream(repeats).filter(repeat -> !Double.isNaN(repeat.cost())).toList();
    anyLost |= answers.size() < repeats.length;
    lostInARow = answers.isEmpty() ? lostInARow + repeats.length : 0;
    if (answers.isEmpty()) {
      return lostInARow < MAX_LOST_CALLS ? Outcome.LOST : Outcome.UNDEFINED;
    }
    Evaluation first = answers.get(0);
    if (!answers.stream().allMatch(first::agreesWith)) {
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

  /** Says whether any repeat gave NaN. */
  public boolean hasLostCalls() {
    return anyLost;
  }

  public void write(Output out) throws IOException {
    known.write(out);
    out.flag(differed);
    out.integer(lostInARow);
    out.flag(anyLost);
  }

  public static RepeatTest read(Input in) throws IOException {
    RepeatTest test = new RepeatTest(Evaluation.read(in));
    test.differed = in.flag("differed");
    test.lostInARow = in.smallCount("lost calls");
    test.anyLost = in.flag("anyLost");
    return test;
  }
}
