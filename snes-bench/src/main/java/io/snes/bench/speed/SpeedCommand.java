package io.snes.bench.speed;

import static io.snes.bench.speed.Contender.ADAPTER;
import static io.snes.bench.speed.Contender.ASK_TELL;
import static io.snes.bench.speed.Contender.BASELINE;
import static io.snes.bench.speed.Contender.CMA_ES;
import static io.snes.bench.speed.Contender.PLAIN_F_BASELINE;
import static io.snes.bench.speed.Contender.PLAIN_F_RUN;
import static io.snes.bench.speed.Contender.POLLUTED;
import static io.snes.bench.speed.Contender.RUN;
import static io.snes.bench.speed.Contender.SCALAR;
import static io.snes.bench.speed.Contender.TWO_THREADS;
import static io.snes.bench.speed.Contender.UNFUSED;

import io.snes.Backend;
import io.snes.cli.output.Charts;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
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
  /** CMA-ES keeps d x d matrices even in diagonal mode. */
  private static final int LARGEST_CMA_ES = 1_000;

  enum Suite {
    SIZES,
    INTERFACES,
    POPULATIONS,
    THREADS,
    FUSION,
    NARROW,
    STAGES,
    OVERHEADS,
    COLD
  }

  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "SUITE",
      description = "Any of ${COMPLETION-CANDIDATES}; all by default.")
  List<Suite> suites = List.of(Suite.values());

  @Option(names = "--forks", description = "JVMs per contender (default: ${DEFAULT-VALUE}).")
  int forks = 3;

  @Option(
      names = "--sizes",
      split = ",",
      description = "Values of d, in place of each suite's own.")
  int[] sizes = {};

  @Option(
      names = "--chart",
      description = "Where SIZES puts its chart (default: ${DEFAULT-VALUE}).")
  Path chart = Path.of("target", "speed.png");

  @Override
  public Integer call() throws RunnerException, IOException {
    if (forks < 1 || Arrays.stream(sizes).anyMatch(d -> d < 1)) {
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
            case COLD -> Details.coldSearches(forks);
            default -> compare(suite);
          };
      out.printf("%n%s%n%n", suite);
      table.forEach(out::println);
    }
    return 0;
  }

  private List<String> compare(Suite suite) throws RunnerException, IOException {
    List<Comparison> comparisons = plan(suite);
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

  private List<Comparison> plan(Suite suite) {
    List<Comparison> plan = new ArrayList<>();
    for (int d : sizes.length > 0 ? sizes : defaultSizes(suite)) {
      Workload work = Workload.of(d, 0);
      switch (suite) {
        case SIZES -> {
          List<Contender> contenders = new ArrayList<>(List.of(BASELINE, RUN, SCALAR));
          if (d <= LARGEST_CMA_ES) {
            contenders.add(CMA_ES);
          }
          plan.add(new Comparison(work, "", contenders));
        }
        case INTERFACES -> {
          List<Contender> contenders = new ArrayList<>(List.of(BASELINE, RUN, POLLUTED));
          contenders.addAll(EnumSet.range(ASK_TELL, ADAPTER));
          plan.add(new Comparison(work, "", contenders));
          plan.add(new Comparison(work, "", List.of(PLAIN_F_BASELINE, PLAIN_F_RUN)));
        }
        case POPULATIONS -> {
          for (int size : new int[] {0, 1_000, 10_000}) {
            plan.add(new Comparison(Workload.of(d, size), "", List.of(RUN)));
          }
        }
        case THREADS -> plan.add(new Comparison(work, "", List.of(RUN, TWO_THREADS)));
        case FUSION -> plan.add(new Comparison(work, "", List.of(UNFUSED, RUN)));
        default -> plan.add(new Comparison(work, "-XX:MaxVectorSize=16", List.of(SCALAR, RUN)));
      }
    }
    return plan;
  }

  /** None is a multiple of a lane count or of the block. */
  private static int[] defaultSizes(Suite suite) {
    return switch (suite) {
      case SIZES -> new int[] {10, 29, 293, 983, 9_871, 104_729, 1_003_001, 10_000_019};
      case INTERFACES -> new int[] {293, 9_871, 1_003_001};
      case THREADS -> new int[] {29, 293, 104_729, 1_003_001};
      case FUSION -> new int[] {983, 104_729, 1_003_001};
      case POPULATIONS -> new int[] {983};
      default -> new int[] {9_871};
    };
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
