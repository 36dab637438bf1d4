package io.snes.bench;

import io.snes.bench.quality.QualityCommand;
import io.snes.bench.solve.ResumeCommand;
import io.snes.bench.solve.SolveCommand;
import io.snes.bench.speed.SpeedCommand;
import io.snes.cli.Commands;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line of the test problems and benchmarks. */
@Command(
    name = "snes",
    description = "Separable Natural Evolution Strategies: examples and benchmarks.",
    subcommands = {
      SolveCommand.class,
      ResumeCommand.class,
      QualityCommand.class,
      SpeedCommand.class
    })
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
    return Commands.of(new Main());
  }
}
