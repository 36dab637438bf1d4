package io.snes.cli;

import io.snes.cli.spec.Numbers;
import java.nio.file.FileSystemException;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.TypeConversionException;

/** Runs commands so that every failure is one line on standard error and a non-zero exit code. */
public final class Commands {
  private Commands() {}

  /** Returns the command line of an annotated command, ready to execute. */
  public static CommandLine of(Object command) {
    return new CommandLine(command)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(Double.class, Commands::number)
        .registerConverter(double.class, Commands::number)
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
      Optional<String> garbled = garbledText(args);
      code =
          garbled.isEmpty()
              ? commandLine.execute(args)
              : fail(commandLine, localeAdvice(garbled.get()), ExitCode.USAGE);
    } catch (OutOfMemoryError full) {
      code = fail(commandLine, "out of memory; raise -Xmx", ExitCode.SOFTWARE);
    }
    System.exit(code);
  }

  /** Java would read "2d" as 2. NaN and Infinity are let through, for each option to judge. */
  private static double number(String text) {
    if (text.matches("NaN|[-+]?Infinity")) {
      return Double.parseDouble(text);
    }
    return Numbers.parse(text)
        .orElseThrow(
            () -> new TypeConversionException("'" + text + "' is no number such as 0.5 or 1e-3"));
  }

  /**
   * The JVM puts a replacement character for bytes that the locale lacks. In the name of the
   * working directory, that would send every relative path into a new folder beside it.
   */
  private static Optional<String> garbledText(String[] args) {
    return Stream.concat(Stream.of(System.getProperty("user.dir")), Stream.of(args))
        .filter(text -> text.indexOf('\uFFFD') >= 0)
        .findFirst();
  }

  /** Returns what to tell a user whose text has characters that the locale lacks. */
  public static String localeAdvice(String text) {
    return "'%s' has characters that this locale's %s lacks; set LC_ALL to one that has them, such as C.UTF-8"
        .formatted(text, System.getProperty("native.encoding"));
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
