package io.snes.engine.state;

import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import java.io.IOException;

/** What a search has spent, over all restarts and resumes, against its limits. */
public final class Budget {
  private static final Section SECTION = new Section("counts", 1);

  private Limits limits;
  private long generations;
  private long evaluations;

  /** Single trials that wait for their values. They are counted anew on resume. */
  private long open;

  /** Whether one more call has confirmed the result. It counts until the search goes on. */
  private boolean confirmed;

  /** The wall time up to the last resume. The clock stands still until the search goes on. */
  private long earlierNanos;

  private boolean clockRuns;
  private long clockStartedAt;

  Budget(Limits limits) {
    this.limits = limits;
  }

  public Limits limits() {
    return limits;
  }

  void setLimits(Limits limits) {
    this.limits = limits;
  }

  public void countGeneration() {
    generations++;
  }

  public void countCalls(int calls) {
    evaluations += calls;
    confirmed = false;
  }

  /** Adds to the calls that are under way, which the budget must leave room for. */
  public void countOpen(int calls) {
    open += calls;
  }

  /** Counts a call that left the result as it was, and that an unbroken search would not make. */
  public void countConfirmation() {
    confirmed = true;
  }

  void dropConfirmation() {
    confirmed = false;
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

  /** Returns the evaluations that the user is shown. */
  public long evaluations() {
    return evaluations + (confirmed ? 1 : 0);
  }

  /**
   * Returns the evaluations without a confirming call. Decisions go by this count, so that a search
   * that was stopped and resumed makes the steps of an unbroken one.
   */
  public long spent() {
    return evaluations;
  }

  public boolean isConfirmed() {
    return confirmed;
  }

  public long nanos() {
    return earlierNanos + (clockRuns ? System.nanoTime() - clockStartedAt : 0);
  }

  public long callsLeft() {
    return limits.maxEvaluations() - evaluations - open;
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

  void write(SectionWriter sections) throws IOException {
    limits.write(sections);
    sections.write(
        SECTION,
        out -> {
          out.integer(generations);
          out.integer(evaluations);
          out.flag(confirmed);
          out.integer(nanos());
        });
  }

  static Budget read(Sections sections) throws IOException {
    Budget budget = new Budget(Limits.read(sections));
    return sections.read(
        SECTION,
        in -> {
          budget.generations = in.count("generation");
          budget.evaluations = in.count("evaluations");
          budget.confirmed = in.flag("confirmed");
          budget.earlierNanos = in.count("elapsed time");
          return budget;
        });
  }
}
