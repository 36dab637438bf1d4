package io.snes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a class of the tests in a JVM of its own. */
public final class ChildJvm {
  /** What a JVM needs to have the kernels that this one has. */
  public static final List<String> BACKEND_OPTIONS =
      "VECTOR".equals(System.getProperty("expectedBackend"))
          ? List.of("--add-modules=jdk.incubator.vector")
          : List.of();

  private ChildJvm() {}

  /** Returns the command for a JVM on this one's backend. */
  public static List<String> command(String option, Class<?> main, String... args) {
    List<String> options = new ArrayList<>(BACKEND_OPTIONS);
    options.add(option);
    return command(options, main, args);
  }

  public static List<String> command(List<String> options, Class<?> main, String... args) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(args));
    return command;
  }

  /** Returns all that the command prints. It must succeed. */
  public static String output(List<String> command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (BufferedReader lines = process.inputReader()) {
      String output = String.join("\n", lines.lines().toList());
      assertThat(process.waitFor()).as(output).isZero();
      return output;
    } finally {
      process.destroyForcibly();
    }
  }
}
