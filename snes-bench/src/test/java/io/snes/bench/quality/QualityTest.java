package io.snes.bench.quality;

import static org.assertj.core.api.Assertions.assertThat;

import io.snes.bench.Cli;
import io.snes.bench.problems.Catalogue;
import io.snes.bench.problems.Landscape;
import io.snes.bench.problems.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class QualityTest {
  @TempDir Path temp;

  @Test
  void theCommandWritesTableRunsAndCharts() throws IOException {
    String out =
        Cli.run("quality standard --problem sphere --max-size 10 --seeds 3 -o", temp).succeeded();
    List<String> table = Files.readAllLines(temp.resolve("standard.md"));
    assertThat(table).hasSize(3);
    assertThat(table.get(2))
        .matches(
            "\\| sphere \\| 10 \\|( ([12],)?\\d{2,3} \\(3/3, [\\d,]+ ms\\) \\|){5} [\\d.]+ \\|");
    assertThat(out).contains(table);
    assertThat(Files.readAllLines(temp.resolve("standard.csv"))).hasSize(1 + 5 * 3);
    assertThat(ImageIO.read(temp.resolve("standard-evaluations.png").toFile())).isNotNull();
    assertThat(ImageIO.read(temp.resolve("standard-time.png").toFile())).isNotNull();
  }

  @Test
  void everyGeneralityProblemCanBeSolved() {
    for (Task task : Suite.GENERALITY.tasks().stream().filter(t -> t.size() == 2).toList()) {
      assertThat(Row.measure(task, 3).runs(Optimiser.ALGORITHM_1))
          .as(task.name())
          .anyMatch(Outcome::success)
          .allMatch(run -> run.evaluations() > 1);
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "LM_MA_ES") // It needs many variables.
  void countsAreTheCallsMade(Optimiser optimiser) {
    for (long budget : new long[] {15, 100_000}) {
      AtomicLong calls = new AtomicLong();
      Problem counted =
          Problem.from(
              1,
              2,
              x -> {
                calls.incrementAndGet();
                return Math.expm1(x[0] * x[0] + 3 * x[1] * x[1]);
              });
      Outcome outcome = optimiser.run(counted, budget, 1);
      assertThat(outcome.evaluations()).isEqualTo(calls.get()).isLessThanOrEqualTo(budget);
      assertThat(outcome.success()).isEqualTo(budget > 15);
    }
  }

  @Test
  void onlyAFullCovarianceLearnsARotation() {
    Problem rotated = Catalogue.ROTATED_ELLIPSOID.create(5);
    // The budget ends before a search that crawls would take the correlated mode on.
    assertThat(EnumSet.range(Optimiser.ALGORITHM_1, Optimiser.RESTARTED_CMA))
        .filteredOn(optimiser -> optimiser.run(rotated, 2_500, 1).success())
        .containsExactly(Optimiser.CORRELATED, Optimiser.FULL_CMA, Optimiser.RESTARTED_CMA);
  }

  @ParameterizedTest
  @CsvSource({
    "epidemic, 4000",
    "rosenbrock, 6000",
    "line through years, 2000",
    "one valley, 80000",
    "four valleys, 170000",
    "one wall, 170000",
    "ellipsoid, 60000"
  })
  void theCorrelatedModeSolvesCoupledProblemsWithinTheirBudgets(String name, double most) {
    Task task = Suite.COUPLED.tasks().stream().filter(t -> t.name().equals(name)).findAny().get();
    Row row = Row.measure(task.keeping(Optimiser.CORRELATED::equals), task.size() > 10 ? 1 : 5);
    assertThat(row.medianToTarget(Optimiser.CORRELATED, Outcome::evaluations)).isLessThan(most);
  }

  @Test
  void everyLandscapeCanBeSolved() {
    for (Landscape landscape : Landscape.values()) {
      Problem problem = landscape.create(2, 1).with(search -> search.restarts(20));
      assertThat(Optimiser.CORRELATED.run(problem, 200_000, 1).best())
          .as(landscape.toString())
          .isBetween(-1e-14, Problem.TEST_TARGET);
    }
  }

  @Test
  void quickFailuresDoNotFlatterAnOptimiser() {
    Outcome failure = new Outcome(false, 10, 7, 0);
    Outcome quick = new Outcome(true, 100, 0, 0.001);
    Outcome slow = new Outcome(true, 300, 0, 0.002);
    Task task = new Task("name", 2, seed -> null, 3, 1000, Suite.BOTH_MODES);
    Row row =
        new Row(
            task,
            Map.of(
                Optimiser.ALGORITHM_1, List.of(failure, quick, slow),
                Optimiser.ACCELERATED, List.of(failure, failure, quick)));
    assertThat(new Table(Suite.STANDARD, List.of(task)).line(row))
        .isEqualTo("| name | 2 | 300 (2/3, 2 ms) | *f = 7.000* (1/3) |  |");
  }

  @Test
  void badInputIsRefusedBeforeMeasuring() throws IOException {
    Cli.run("quality --seeds 0 -o", temp).refused("--seeds is 0");
    Cli.run("quality --problem unknown -o", temp).refused("nothing to measure");
    Path mine = Files.writeString(temp.resolve("standard.md"), "mine");
    Cli.run("quality -o", temp).refused("not empty");
    assertThat(mine).hasContent("mine");
  }
}
