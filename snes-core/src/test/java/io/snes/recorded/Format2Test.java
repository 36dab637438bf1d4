package io.snes.recorded;

import static io.snes.Fixtures.stateOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Release 0.2.0 wrote these files, through {@link WriteCheckpoints}. They must open in every
 * release, so never write them anew.
 */
class Format2Test {
  @TempDir Path folder;

  /** A file, and what release 0.2.0 showed on opening it. */
  @SuppressWarnings("ArrayRecordComponent") // These records are never compared.
  record Saved(
      Path file,
      Example example,
      long seed,
      long generations,
      long evaluations,
      StopReason reason,
      double value,
      boolean feasible,
      double[] point,
      double[] mean,
      double[] sigma,
      int size,
      double[] pending,
      String next) {

    static Saved parse(Path folder, String row) {
      String[] cell = row.split(",", -1);
      return new Saved(
          folder.resolve(cell[0] + ".snes"),
          Example.valueOf(cell[1]),
          Long.parseLong(cell[2]),
          Long.parseLong(cell[3]),
          Long.parseLong(cell[4]),
          StopReason.valueOf(cell[5]),
          Double.parseDouble(cell[6]),
          Boolean.parseBoolean(cell[7]),
          numbers(cell[8]),
          numbers(cell[9]),
          numbers(cell[10]),
          Integer.parseInt(cell[11]),
          numbers(cell[12]),
          cell[13]);
    }

    private static double[] numbers(String words) {
      return Arrays.stream(words.split(" "))
          .filter(word -> !word.isEmpty())
          .mapToDouble(Double::parseDouble)
          .toArray();
    }

    Snes open() throws IOException {
      return Snes.resuming(file).build();
    }

    /** Says whether every release must go on from this file with the steps of 0.2.0. */
    boolean hasLastingSteps() {
      return toString()
          .matches(
              "(classic|accelerated|maximising|own-utilities|bounds)-(new|early|thrown|sampling-asked)");
    }

    /** Says whether this release forms other candidates than those that were pending. */
    boolean isOutdated() {
      return toString()
          .matches(
              "(.*-(zeros|axes|path|estimate)|(noisy|constraints)-repeat|low-rank-sampling)-asked");
    }

    @Override
    public String toString() {
      return file.getFileName().toString().replace(".snes", "");
    }
  }

  static Stream<Saved> all() throws IOException, URISyntaxException {
    Path csv = Path.of(Format2Test.class.getResource("../checkpoint/format-2/saved.csv").toURI());
    return Files.readAllLines(csv).stream().skip(1).map(row -> Saved.parse(csv.getParent(), row));
  }

  static Stream<Saved> withLastingSteps() throws IOException, URISyntaxException {
    return all().filter(Saved::hasLastingSteps);
  }

  static Stream<Saved> otherPendingTells() throws IOException, URISyntaxException {
    return all()
        .filter(
            saved -> saved.pending().length > 0 && !saved.hasLastingSteps() && !saved.isOutdated());
  }

  static Stream<Saved> outdatedPendingTells() throws IOException, URISyntaxException {
    return all().filter(saved -> saved.pending().length > 0 && saved.isOutdated());
  }

  @ParameterizedTest
  @MethodSource("all")
  void showsWhatWasSaved(Saved saved) throws IOException {
    Snes snes = saved.open();
    Result result = snes.result();
    assertThat(result.seed()).isEqualTo(saved.seed());
    assertThat(result.generations()).as("%s", saved).isEqualTo(saved.generations());
    assertThat(result.evaluations()).as("%s", saved).isEqualTo(saved.evaluations());
    assertThat(result.stopReason()).as("%s", saved).isEqualTo(saved.reason());
    assertThat(result.value()).as("%s", saved).isEqualTo(Double.valueOf(saved.value()));
    assertThat(result.isFeasible()).as("%s", saved).isEqualTo(saved.feasible());
    assertThat(result.point()).as("%s", saved).isEqualTo(saved.point());
    assertThat(snes.mean()).as("%s", saved).isEqualTo(saved.mean());
    double[] sigma = snes.sigma();
    if (saved.example().name().startsWith("FIXED")) {
      sigma[1] = saved.sigma()[1]; // The sigma of a fixed variable means nothing.
    }
    assertThat(sigma).as("%s", saved).isEqualTo(saved.sigma());
    if (saved.hasLastingSteps() || saved.toString().endsWith("restarted")) {
      assertThat(snes.ask().size()).as("%s", saved).isEqualTo(saved.size());
    }
  }

  @ParameterizedTest
  @MethodSource("all")
  void goesOnToItsSolutionAndSoDoesANewSave(Saved saved) throws IOException {
    Path copy = folder.resolve("copy.snes");
    saved.open().save(copy);
    Snes snes = saved.open();
    Snes fromCopy = Snes.resuming(copy).build();
    Example example = saved.example();

    Result result = snes.run(example.objective());
    fromCopy.run(example.objective());

    assertThat(stateOf(fromCopy)).as("%s", saved).isEqualTo(stateOf(snes));
    switch (example) {
      case INFEASIBLE -> assertThat(result.isFeasible()).isFalse();
      case UNUSABLE -> assertThat(result.stopReason()).isEqualTo(StopReason.NO_USABLE_FITNESS);
      case UNBOUNDED -> assertThat(result.stopReason()).isEqualTo(StopReason.DIVERGED);
      default -> {
        assertThat(result.isFeasible()).as("%s", saved).isTrue();
        assertThat(result.value())
            .as("%s", saved)
            .isCloseTo(example.optimum(), within(example.tolerance()));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("withLastingSteps")
  void classicAndAcceleratedMakeTheRecordedSteps(Saved saved) throws IOException {
    assertThat(WriteCheckpoints.nextSteps(saved.open(), saved.example(), saved.pending()))
        .as("%s", saved)
        .isEqualTo(saved.next());
  }

  @ParameterizedTest
  @MethodSource("outdatedPendingTells")
  void valuesOfOtherCandidatesAreRefusedWithTheReason(Saved saved) throws IOException {
    Snes snes = saved.open();

    assertThatIllegalStateException()
        .as("%s", saved)
        .isThrownBy(() -> snes.tell(saved.pending()))
        .withMessageContainingAll("0.2.0", "other candidates", "ask again");
  }

  /** A release that forms other candidates here must refuse the values instead, with the reason. */
  @ParameterizedTest
  @MethodSource("otherPendingTells")
  void pendingValuesAreTakenForTheCandidatesThatGaveThem(Saved saved) throws IOException {
    assertThat(new Trace(saved.example().objective()).evaluate(saved.open().ask()))
        .as("%s", saved)
        .isEqualTo(saved.pending());
    Snes snes = saved.open();
    snes.tell(saved.pending());
    assertThat(snes.evaluations()).isEqualTo(saved.evaluations() + saved.pending().length);
  }
}
