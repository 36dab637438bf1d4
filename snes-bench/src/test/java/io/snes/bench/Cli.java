package io.snes.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Ansi;

/** A finished run of the command line. Commands are split at spaces, but paths are kept whole. */
public record Cli(int code, String out, String err) {
  /** Runs a command in this JVM, as if its output were piped. */
  public static Cli run(String command, Path... paths) {
    return run(Ansi.OFF, command, paths);
  }

  /** Runs a command in this JVM, with or without a terminal. */
  public static Cli run(Ansi terminal, String command, Path... paths) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int code =
        Main.commandLine()
            .setColorScheme(Help.defaultColorScheme(terminal))
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(arguments(command, paths).toArray(String[]::new));
    return new Cli(code, out.toString(), err.toString());
  }

  /** Starts a command in a JVM of its own, with all its output going to a file. */
  public static Process start(
      Path log,
      Map<String, String> environment,
      List<String> jvmOptions,
      String command,
      Path... paths)
      throws IOException {
    List<String> line = new ArrayList<>();
    line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    line.addAll(jvmOptions);
    line.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    line.addAll(arguments(command, paths));
    ProcessBuilder builder = new ProcessBuilder(line);
    builder.environment().putAll(environment);
    return builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  private static List<String> arguments(String command, Path... paths) {
    List<String> arguments = new ArrayList<>(List.of(command.split(" ")));
    Arrays.stream(paths).map(Path::toString).forEach(arguments::add);
    return arguments;
  }

  /** Asserts success, and returns the output. */
  public String succeeded() {
    assertThat(err).isEmpty();
    assertThat(code).isZero();
    return out;
  }

  /** Asserts a refusal before any work, in one line that holds all these fragments. */
  public void refused(String... fragments) {
    assertThat(code).isNotZero();
    assertThat(out).isEmpty();
    assertThat(err).hasLineCount(1).startsWith("snes: ").contains(fragments);
  }
}
