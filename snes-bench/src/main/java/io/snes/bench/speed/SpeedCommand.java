package io.snes.bench.speed;

import static io.snes.bench.speed.Contender.BASELINE;
import static io.snes.bench.speed.Contender.RUN;
import static io.snes.bench.speed.Contender.SCALAR;

import io.snes.Backend;
import io.snes.cli.output.Charts;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.knowm.xchart.XYChart;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs the JMH benchmarks on this JDK, and prints Markdown tables. */
@Command(name = "speed", description = "Time the optimiser against plain Java, with JMH.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class SpeedCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "SUITE",
      description = "Any of ${COMPLETION-CANDIDATES}; all by default.")
  List<Suite> suites = List.of(Suite.values());

  @Option(names = "--forks", description = "JVMs per comparison (default: ${DEFAULT-VALUE}).")
  int forks = 1;

  @Option(
      names = "--sizes",
      split = ",",
      description = "Values of d, in place of each suite's own.")
  List<Integer> sizes = List.of();

  @Option(
      names = "--chart",
      description = "Where SIZES puts its chart (default: ${DEFAULT-VALUE}).")
  Path chart = Path.of("target", "speed.png");

  @Override
  public Integer call() throws RunnerException, IOException {
    if (forks < 1 || sizes.stream().anyMatch(d -> d < 1)) {
      throw new IllegalArgumentException("--forks and --sizes must be at least 1");
    }
    // The contenders use AUTO, as users do. This throws if that would mean the scalar kernel.
    var unused = Workload.of(1, 0).builder().backend(Backend.VECTOR).build();
    PrintWriter out = spec.commandLine().getOut();
    out.printf("JDK %s, %s%n", Runtime.version(), Sphere.width());
    for (Suite suite : suites) {
      List<String> table =
          switch (suite) {
            case STAGES -> Details.stages();
            case OVERHEADS -> Details.overheads(forks);
            case COLD -> Details.coldSearches(sizesOf(suite), forks);
            default -> compare(suite);
          };
      out.printf("%n%s%n%n", suite);
      table.forEach(out::println);
    }
    return 0;
  }

  private List<String> compare(Suite suite) throws RunnerException, IOException {
    List<Comparison> comparisons =
        sizesOf(suite).stream().flatMap(d -> suite.plan(d).stream()).toList();
    if (suite == Suite.SIZES) {
      Files.createDirectories(chart.toAbsolutePath().resolveSibling("."));
    }
    List<String> table = new ArrayList<>(Comparison.HEADER);
    for (Comparison comparison : comparisons) {
      comparison.measure(forks);
      table.addAll(comparison.rows());
    }
    if (suite == Suite.SIZES) {
      Charts.save(chart, () -> List.of(panel(comparisons)));
    }
    return table;
  }

  private List<Integer> sizesOf(Suite suite) {
    return sizes.isEmpty() ? suite.sizes : sizes;
  }

  private static XYChart panel(List<Comparison> comparisons) {
    XYChart panel =
        Charts.panel("A generation on JDK " + Runtime.version().feature(), "d", "ns per sample");
    panel.getStyler().setXAxisLogarithmic(true).setYAxisMin(0.0);
    for (Contender contender : List.of(BASELINE, SCALAR, RUN)) {
      panel.addSeries(
          contender.name(),
          comparisons.stream().map(c -> c.work.d()).toList(),
          comparisons.stream().map(c -> c.median(contender)).toList());
    }
    return panel;
  }
}
