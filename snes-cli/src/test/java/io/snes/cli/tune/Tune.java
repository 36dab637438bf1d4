package io.snes.cli.tune;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.snes.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Ansi;

/** Runs the commands on one folder, in this JVM, and reads what they leave there. */
record Tune(Path folder) {
  record Run(int code, String out, String err) {
    String succeeded() {
      assertThat(err).isEmpty();
      assertThat(code).isZero();
      return out;
    }

    void failed(String... fragments) {
      assertThat(code).isNotZero();
      assertThat(err).hasLineCount(1).startsWith("snes: ").contains(fragments);
    }
  }

  /** Returns a command that prints an awk expression. */
  static String[] printing(String expression) {
    return new String[] {"awk", "BEGIN { printf \"%.17g\\n\", " + expression + " }"};
  }

  /** The options are split at spaces. */
  List<String> arguments(String options, String... command) {
    List<String> arguments =
        new ArrayList<>(List.of("tune", "--seed", "1", "-o", folder.toString()));
    arguments.addAll(List.of(options.split(" ")));
    arguments.add("--");
    arguments.addAll(List.of(command));
    return arguments;
  }

  Run start(String options, String... command) {
    return execute(Ansi.OFF, arguments(options, command));
  }

  Run resume(String... options) {
    return resume(Ansi.OFF, options);
  }

  Run resume(Ansi terminal, String... options) {
    List<String> arguments = new ArrayList<>(List.of("resume", folder.toString()));
    arguments.addAll(List.of(options));
    return execute(terminal, arguments);
  }

  Run status() {
    return execute(Ansi.OFF, List.of("status", folder.toString()));
  }

  private static Run execute(Ansi terminal, List<String> arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int code =
        Main.commandLine()
            .setColorScheme(Help.defaultColorScheme(terminal))
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(arguments.toArray(String[]::new));
    return new Run(code, out.toString(), err.toString());
  }

  Path csv() {
    return folder.resolve("evaluations.csv");
  }

  List<String> column(String name) throws IOException {
    return rows(name);
  }

  /** Returns these cells of each row, joined by spaces. */
  List<String> rows(String... names) throws IOException {
    try (CSVParser rows =
        CSVParser.parse(csv(), UTF_8, CSVFormat.DEFAULT.builder().setHeader().get())) {
      return rows.stream()
          .map(row -> String.join(" ", Stream.of(names).map(row::get).toList()))
          .toList();
    }
  }

  List<Double> numbers(String name) throws IOException {
    return column(name).stream().filter(cell -> !cell.isEmpty()).map(Double::valueOf).toList();
  }

  double bestValue() throws IOException {
    return best().get("value").getAsDouble();
  }

  JsonObject best() throws IOException {
    return JsonParser.parseString(Files.readString(folder.resolve("best.json"))).getAsJsonObject();
  }

  String best(String variable) throws IOException {
    return best().getAsJsonObject("variables").get(variable).getAsString();
  }
}
