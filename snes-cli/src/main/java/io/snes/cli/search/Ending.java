package io.snes.cli.search;

/** Why a search stopped, with advice in terms of options. */
public enum Ending {
  TARGET_REACHED("The target was reached. Resume with a harder --target to go further."),
  MAX_EVALUATIONS("The calls are spent. Resume with a larger --max-evaluations to go on."),
  MAX_TIME("The time is up. Resume with a larger --max-seconds to go on."),
  EXHAUSTED("Every setting has been tried. For more, resume with a wider --var."),
  SETTLED(
      "Every restart has run its course. If the value varies by chance, tune again with --noisy;"
          + " else try another --seed, or resume with a wider --var."),
  CANCELLED("The running calls were ended, and do not count. Resume to go on."),
  ALL_FAILED("No call gave a value. Mend the program or the command, or resume to look further."),
  OUTAGE("The program has stopped working. Mend it, and resume to run the lost calls again.");

  private final String advice;

  Ending(String advice) {
    this.advice = advice;
  }

  /** Returns what the user may do next. */
  public String advice() {
    return advice;
  }
}
