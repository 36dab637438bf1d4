package io.snes.cli.output;

import java.io.PrintWriter;
import picocli.CommandLine.Model.CommandSpec;

/** Shows the progress of a search. Not thread-safe. */
public interface Display extends AutoCloseable {
  /** Takes the latest status. This is cheap, since only some are formatted. */
  void show(Status status);

  /** Shows the last status. */
  @Override
  void close();

  /** Returns a bar where the output is a terminal, and plain lines elsewhere. */
  static Display suiting(CommandSpec command) {
    PrintWriter out = command.commandLine().getOut();
    // From JDK 22 a System.console() need not be a terminal; picocli knows the difference.
    if (command.commandLine().getColorScheme().ansi().enabled()) {
      return new BarDisplay(out, command.usageMessage().autoWidth(true).width());
    }
    return new LineDisplay(out);
  }
}
