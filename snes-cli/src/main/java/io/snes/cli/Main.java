package io.snes.cli;

import io.snes.cli.tune.ResumeCommand;
import io.snes.cli.tune.StatusCommand;
import io.snes.cli.tune.TuneCommand;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line that tunes a program. */
@Command(
    name = "snes-cli",
    description = "Finds the best setting of any program that prints a number.",
    subcommands = {TuneCommand.class, ResumeCommand.class, StatusCommand.class})
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main() {}

  /** Runs the command that the arguments name, and exits with its code. */
  public static void main(String[] args) {
    Commands.executeAndExit(commandLine(), args);
  }

  /** Returns the command line, ready to execute. */
  public static CommandLine commandLine() {
    // All that follows the program's name is the program's, even --seed or @file.
    CommandLine commandLine = Commands.of(new Main()).setExpandAtFiles(false);
    Objects.requireNonNull(commandLine.getSubcommands().get("tune")).setStopAtPositional(true);
    return commandLine;
  }
}
