package io.snes.cli.tune;

/** Why a search stopped, with advice in terms of options. */
enum Ending {
  TARGET_REACHED("The target was reached. Resume with a harder --target to go further."),
  MAX_EVALUATIONS("The calls are spent. Resume with a larger --max-evaluations to go on."),
  MAX_TIME("The time is up. Resume with a larger --max-seconds to go on."),
  EXHAUSTED("Every setting has been tried. For more, tune again with a wider --var."),
  SETTLED(
      "Every restart has run its course. If the value varies by chance, tune again with --noisy;"
          + " else try another --seed or a wider --var."),
  CANCELLED("The running calls were ended, and do not count. Resume to go on."),
  ALL_FAILED("Mend the program or the command, and run it again.");

  private final String advice;

  Ending(String advice) {
    this.advice = advice;
  }

  String advice() {
    return advice;
  }
}
