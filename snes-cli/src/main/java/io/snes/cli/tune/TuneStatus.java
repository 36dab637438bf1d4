package io.snes.cli.tune;

import io.snes.cli.output.Status;
import io.snes.cli.spec.Limits;
import io.snes.cli.spec.Task;
import io.snes.cli.store.History;
import java.time.Duration;
import java.util.Locale;

/** The calls made out of all that there will be; with a budget of time, the percentage. */
record TuneStatus(
    Task task, Limits limits, long calls, long budget, long failures, double best, double seconds)
    implements Status {
  private static final int FULL = 100;
  private static final int SLOW_START_SECONDS = 10;

  static TuneStatus of(Task task, Limits limits, History history, double best, double seconds) {
    long calls = history.spent();
    long budget = calls + Math.min(limits.budget() - calls, history.untried());
    return new TuneStatus(task, limits, calls, budget, history.failures(), best, seconds);
  }

  @Override
  public Duration elapsed() {
    return Duration.ofMillis(Math.round(1e3 * seconds));
  }

  @Override
  public long done() {
    if (limits.maxSeconds() == null) {
      return Math.min(calls, budget);
    }
    double share = Math.max((double) calls / budget, seconds / limits.maxSeconds());
    return (long) (FULL * Math.min(share, 1));
  }

  @Override
  public long total() {
    if (limits.maxSeconds() != null) {
      return FULL;
    }
    return budget < Long.MAX_VALUE ? budget : UNKNOWN;
  }

  @Override
  public String brief() {
    if (task.program().persistent() && calls == 0 && seconds > SLOW_START_SECONDS) {
      return "no answer yet; is the output flushed?";
    }
    String value =
        Double.isNaN(best)
            ? task.constraints().isEmpty() ? "no value yet" : "none feasible yet"
            : String.format(Locale.ROOT, "%s %.6g", task.noisy() ? "about" : "best", best);
    return failures == 0 ? value : value + ", " + failures + " failed";
  }

  @Override
  public String line() {
    return "calls " + calls + (budget < Long.MAX_VALUE ? "/" + budget : "") + "  " + brief();
  }
}
