package io.snes.bench.solve;

import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import io.snes.bench.Cli;
import io.snes.bench.problems.Catalogue;
import io.snes.bench.problems.Problem;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import picocli.CommandLine.Help.Ansi;

class SolveCommandTest {
  @TempDir Path temp;

  @Test
  void theFirstCommandReachesItsTarget() {
    assertThat(Cli.run("solve ellipsoid").succeeded())
        .contains("d = 1,000", "Backend: ", "generation 1 ", "TARGET_REACHED")
        .contains(StopReason.TARGET_REACHED.advice())
        .doesNotContain("%");
  }

  @Test
  void aTerminalGetsABarThatEndsFull() {
    assertThat(Cli.run(Ansi.ON, "solve sphere -n 10 --seed 1").succeeded())
        .containsPattern("\r *100% \\[=+\\]")
        .doesNotContain("generation 1 ");
  }

  @Test
  void theCorrelatedModeSolvesARotatedProblemAndResumes() {
    Cli.run("solve rotated-ellipsoid --correlated --seed 1 --max-generations 5 -o", temp)
        .succeeded();
    assertThat(Cli.run("resume --max-generations 1000", temp).succeeded())
        .contains("TARGET_REACHED");
  }

  @Test
  void optionsReachTheSearch() {
    Problem problem = Catalogue.CIGAR.create(7);
    Snes.Builder search = problem.search().get().seed(5).accelerated();
    Result expected =
        search.sigma(0.3).populationSize(20).target(1e-3).build().run(problem.objective());
    String command =
        "solve cigar --size 7 --seed 5 --accelerated --sigma 0.3 --population 20 --target 1e-3"
            + " --threads 2 --backend scalar";
    assertThat(Cli.run(command).succeeded())
        .contains("Backend: scalar", "Seed:    5", "Best:    " + expected.value());
  }

  @ParameterizedTest
  @CsvSource({
    "sphere -n 10 --max-evaluations 105, '101 evaluations', MAX_EVALUATIONS",
    "sphere -n 10 --max-generations 3, '3 generations', MAX_GENERATIONS",
    "sphere -n 10 --max-seconds 0, '0 generations', MAX_TIME",
    "rastrigin --seed 1 --restarts 2, 'restarts 2', CONVERGED"
  })
  void limitsEndTheSearch(String arguments, String count, StopReason reason) {
    assertThat(Cli.run("solve " + arguments).succeeded())
        .contains(count, reason + ". " + reason.advice());
  }

  @ParameterizedTest
  @EnumSource
  void everyProblemRunsAndResumesByName(Catalogue name) {
    Cli.run("solve " + name + " -n 3 --seed 1 --max-generations 1 -o", temp).succeeded();
    assertThat(Cli.run("resume --max-generations 2", temp).succeeded())
        .contains(name + " of size 3");
  }

  @Test
  void theFolderHoldsHistoryChartAndBestPoint() throws IOException {
    Path folder = temp.resolve("new/nested folder");
    Cli.run("solve sphere -n 10 --max-generations 30 -o", folder).succeeded();

    Result saved = Snes.resuming(folder.resolve("checkpoint.snes")).build().result();
    assertThat(Files.readAllLines(folder.resolve("history.csv")))
        .hasSize(31)
        .startsWith("generation,evaluations,restarts,best,min_sigma,max_sigma,seconds")
        .last()
        .asString()
        .startsWith("30,301,0," + saved.value() + ",");
    assertThat(Files.readAllLines(folder.resolve("best.txt")).stream().map(Double::valueOf))
        .isEqualTo(Arrays.stream(saved.point()).boxed().toList());
    BufferedImage chart = ImageIO.read(folder.resolve("chart.png").toFile());
    int[] fitnessPlot = chart.getRGB(100, 60, 500, 250, null, 0, 500);
    assertThat(Arrays.stream(fitnessPlot).filter(rgb -> (rgb & 0xff) > (rgb >> 16 & 0xff) + 100))
        .as("pixels of the blue line")
        .hasSizeGreaterThan(300);
  }

  @ParameterizedTest
  @CsvSource({
    "spere, 'spere'', but must be one of [sphere,'",
    "sphere --size 0, size is 0",
    "rosenbrock --size 1, at least 2",
    "sphere --size many, many",
    "sphere --sigma -1, sigma is -1.0",
    "sphere --sigma NaN, sigma is NaN",
    "sphere --population 1, populationSize is 1",
    "sphere --threads 0, threads is 0",
    "sphere --max-evaluations 0, maxEvaluations is 0",
    "sphere --max-seconds -1, maxTime",
    "sphere --save-every -1, --save-every is -1",
    "sphere --backend gpu, gpu",
    "sphere --accelerated --correlated, pick one",
    "sphere --colour, --colour"
  })
  void badInputIsOneLineAndLeavesNoFolder(String arguments, String cause) {
    Path folder = temp.resolve("run");
    Cli.run("solve " + arguments + " -o", folder).refused(cause);
    assertThat(folder).doesNotExist();
  }

  @Test
  void aBadOutputPathFailsBeforeTheRunAndDestroysNothing() throws IOException {
    Path file = Files.writeString(temp.resolve("history.csv"), "mine");
    Cli.run("solve sphere -o", temp).refused("not empty");
    Cli.run("solve sphere -o", file).refused("not a folder");
    Cli.run("solve sphere -o", file.resolve("below")).refused("cannot create");
    assertThat(file).hasContent("mine");
    assertThat(temp.toFile().list()).containsExactly("history.csv");
  }
}
