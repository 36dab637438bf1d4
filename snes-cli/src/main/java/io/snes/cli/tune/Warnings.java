package io.snes.cli.tune;

import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;

/** Prints each warning as a line on a command's standard error. */
record Warnings(CommandSpec command) implements Consumer<String> {
  @Override
  public void accept(String message) {
    command.commandLine().getErr().println("snes: warning: " + message);
  }
}
