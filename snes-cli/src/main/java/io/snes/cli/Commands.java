package io.snes.cli;

import java.nio.file.FileSystemException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;

/** Runs commands so that every failure is one line on standard error and a non-zero exit code. */
public final class Commands {
  private Commands() {}

  /** Returns the command line of an annotated command, ready to execute. */
  public static CommandLine of(Object command) {
    return new CommandLine(command)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(
            (e, args) -> fail(e.getCommandLine(), describe(e) + " (see --help)", ExitCode.USAGE))
        .setExecutionExceptionHandler(
            (e, failed, parsed) ->
                fail(
                    failed,
                    describe(e),
                    e instanceof IllegalArgumentException ? ExitCode.USAGE : ExitCode.SOFTWARE));
  }

  /** Runs the command that the arguments name, and exits with its code. */
  public static void executeAndExit(CommandLine commandLine, String[] args) {
    System.setProperty("java.awt.headless", "true");
    int code;
    try {
      code = commandLine.execute(args);
    } catch (OutOfMemoryError full) {
      code = fail(commandLine, "out of memory; raise -Xmx", ExitCode.SOFTWARE);
    }
    System.exit(code);
  }

  private static String describe(Exception e) {
    String message = e.getMessage();
    // The message of a file system's exception is often just the path; its type is the cause.
    return message == null || e instanceof FileSystemException ? e.toString() : message;
  }

  private static int fail(CommandLine command, String message, int code) {
    command.getErr().println("snes: " + message.replaceAll("\\R", " "));
    return code;
  }
}
