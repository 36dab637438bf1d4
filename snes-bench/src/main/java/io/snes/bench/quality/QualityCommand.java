package io.snes.bench.quality;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.snes.bench.problems.Catalogue;
import io.snes.cli.output.Folders;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command that measures evaluations, wall time and success rate, on one thread. */
@Command(
    name = "quality",
    description = "Compare the modes and their rivals by evaluations, time and success rate.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class QualityCommand implements Callable<Integer> {
  @Parameters(paramLabel = "SUITE", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  @Nullable List<Suite> suites;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description = "A new or empty folder for tables and charts. Default: ${DEFAULT-VALUE}.")
  Path output = Path.of("target", "quality");

  @Option(names = "--seeds", paramLabel = "N", description = "Runs per cell. Default: 1 to 15.")
  @Nullable Integer seeds;

  @Option(names = "--max-size", paramLabel = "N", description = "Leave out larger problems.")
  int maxSize = Integer.MAX_VALUE;

  @Option(names = "--problem", paramLabel = "TEXT", description = "Only names that contain this.")
  String nameFilter = "";

  // Hipparchus multiplies by d x d matrices even in its diagonal mode.
  @Option(
      names = "--diagonal-cma-size",
      paramLabel = "N",
      description = "Largest size for diagonal CMA-ES. Default: ${DEFAULT-VALUE}.")
  int diagonalCmaSize = 100;

  @Option(
      names = "--full-cma-size",
      paramLabel = "N",
      description = "Largest size for full CMA-ES. Default: ${DEFAULT-VALUE}.")
  int fullCmaSize = 40;

  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    if (seeds != null && seeds < 1) {
      throw new IllegalArgumentException("--seeds is " + seeds + ", but must be at least 1");
    }
    Map<Suite, List<Task>> chosen = new EnumMap<>(Suite.class);
    for (Suite suite : Objects.requireNonNullElse(suites, List.of(Suite.values()))) {
      chosen.put(
          suite, suite.tasks().stream().filter(this::isWanted).map(this::affordable).toList());
    }
    List<Design> designs =
        Stream.of(Design.values())
            .filter(
                design ->
                    chosen.containsKey(Suite.EXAMPLES) && isWanted(design.toString(), design.size))
            .toList();
    chosen.values().removeIf(List::isEmpty);
    if (chosen.isEmpty() && designs.isEmpty()) {
      throw new IllegalArgumentException("--problem and --max-size leave nothing to measure");
    }
    Folders.createEmpty(output);
    warmUp();
    for (var entry : chosen.entrySet()) {
      measure(entry.getKey(), entry.getValue());
    }
    if (!designs.isEmpty()) {
      measure(designs);
    }
    spec.commandLine().getOut().println("Tables, runs and charts are in " + output);
    return 0;
  }

  private boolean isWanted(Task task) {
    return isWanted(task.name(), task.size());
  }

  private boolean isWanted(String name, int size) {
    return size <= maxSize && name.contains(nameFilter);
  }

  private Task affordable(Task task) {
    return task.keeping(
        optimiser ->
            switch (optimiser) {
              case ALGORITHM_1, ACCELERATED, CORRELATED, LM_MA_ES, LBFGS, SCALED_LBFGS -> true;
              case DIAGONAL_CMA -> task.size() <= diagonalCmaSize;
              case FULL_CMA, RESTARTED_CMA -> task.size() <= fullCmaSize;
            });
  }

  /** Keeps most of the JIT's work out of the first rows' times. */
  private static void warmUp() {
    Optimiser.ALGORITHM_1.run(Catalogue.SPHERE.create(1000), 300_000, 0);
    for (Optimiser optimiser : Optimiser.values()) {
      int d = optimiser == Optimiser.LM_MA_ES ? 100 : 10;
      optimiser.run(Catalogue.ROSENBROCK.create(d), 20_000, 0);
    }
  }

  private void measure(Suite suite, List<Task> tasks) throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    Table table = new Table(suite, tasks);
    List<String> lines = new ArrayList<>(table.header());
    out.printf("%s: median evaluations to target (successes, median time)%n%n", suite);
    lines.forEach(out::println);
    List<Row> rows = new ArrayList<>();
    for (Task task : tasks) {
      Row row = Row.measure(task, Objects.requireNonNullElse(seeds, task.seeds()));
      rows.add(row);
      lines.add(table.line(row));
      out.println(table.line(row));
    }
    out.println();
    Files.write(output.resolve(suite + ".md"), lines);
    writeRuns(rows, output.resolve(suite + ".csv"));
    QualityCharts.write(
        rows, "evaluations", Outcome::evaluations, output.resolve(suite + "-evaluations.png"));
    QualityCharts.write(rows, "seconds", Outcome::seconds, output.resolve(suite + "-time.png"));
  }

  private void measure(List<Design> designs) throws IOException {
    List<String> lines = new ArrayList<>(Design.HEADER);
    designs.forEach(design -> lines.add(design.measure(seeds)));
    lines.forEach(spec.commandLine().getOut()::println);
    spec.commandLine().getOut().println();
    Files.write(output.resolve("examples-with-trials.md"), lines);
  }

  private static void writeRuns(List<Row> rows, Path file) throws IOException {
    try (CSVPrinter csv = CSVFormat.DEFAULT.print(file, UTF_8)) {
      csv.printRecord(
          "problem", "size", "optimiser", "seed", "success", "evaluations", "best", "seconds");
      for (Row row : rows) {
        for (Optimiser optimiser : row.task().optimisers()) {
          int seed = 0;
          for (Outcome run : row.runs(optimiser)) {
            csv.printRecord(
                row.task().name(),
                row.task().size(),
                optimiser.label,
                ++seed,
                run.success(),
                run.evaluations(),
                run.best(),
                run.seconds());
          }
        }
      }
    }
  }
}
