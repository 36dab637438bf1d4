package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/** What a search has spent, over all restarts and resumes, against its limits. */
public final class Budget {
  private Limits limits;
  private long generations;
  private long evaluations;

  /** Whether one more call has confirmed the result. It counts until the search goes on. */
  private boolean confirmed;

  /** The wall time up to the last resume. The clock stands still until the search goes on. */
  private long earlierNanos;

  private boolean clockRuns;
  private long clockStartedAt;

  public Budget(Limits limits) {
    this.limits = limits;
  }

  public Limits limits() {
    return limits;
  }

  public void setLimits(Limits limits) {
    this.limits = limits;
  }

  public void countGeneration() {
    generations++;
  }

  public void countCalls(int calls) {
    evaluations += calls;
    confirmed = false;
  }

  /** Counts a call that left the result as it was, and that an unbroken search would not make. */
  public void countConfirmation() {
    confirmed = true;
  }

  /** Starts the clock, unless it runs. */
  public void startClock() {
    if (!clockRuns) {
      clockRuns = true;
      clockStartedAt = System.nanoTime();
    }
  }

  public long generations() {
    return generations;
  }

  public long evaluations() {
    return evaluations + (confirmed ? 1 : 0);
  }

  /** Returns the evaluations that later generations build on. */
  public long lastingEvaluations() {
    return evaluations;
  }

  public boolean isConfirmed() {
    return confirmed;
  }

  public long nanos() {
    return earlierNanos + (clockRuns ? System.nanoTime() - clockStartedAt : 0);
  }

  public long callsLeft() {
    return limits.maxEvaluations() - evaluations;
  }

  public boolean hasRoomFor(long calls) {
    return calls <= callsLeft();
  }

  public boolean isOutOfGenerations() {
    return generations >= limits.maxGenerations();
  }

  public boolean isOutOfTime() {
    return limits.maxNanos() != Long.MAX_VALUE && nanos() >= limits.maxNanos();
  }

  // A checkpoint has the budget in two parts, besides the limits.

  public void writeCounts(Output out) throws IOException {
    out.integer(generations);
    out.integer(evaluations);
    out.flag(confirmed);
  }

  public void writeTime(Output out) throws IOException {
    out.integer(nanos());
  }

  public void readCounts(Input in) throws IOException {
    generations = in.count("generation");
    evaluations = in.count("evaluations");
    confirmed = !in.isFormat1() && in.flag("confirmed");
  }

  public void readTime(Input in) throws IOException {
    earlierNanos = in.count("elapsed time");
  }
}
