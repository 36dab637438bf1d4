package io.snes.bench.solve;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Snes;
import io.snes.bench.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Help.Ansi;

class ResumeCommandTest {
  private static final String SOLVE = "solve ellipsoid -n 20 --seed 3 --max-generations ";

  @TempDir Path run;
  @TempDir Path other;
  Path history;
  Path checkpoint;

  @BeforeEach
  void runFiftyGenerations() {
    Cli.run(SOLVE + "50 -o", run).succeeded();
    history = run.resolve("history.csv");
    checkpoint = run.resolve("checkpoint.snes");
  }

  @Test
  void fiftyAndFiftyEqualAHundred() throws IOException {
    String firstHalf = Files.readString(history);
    Cli.run("resume --max-generations 100 --backend scalar --threads 2", run).succeeded();
    assertThat(Files.readString(history)).startsWith(firstHalf);
    assertEqualsAnUnbrokenHundred();
  }

  @Test
  void aHistoryAheadOfItsCheckpointIsNotDuplicated() throws IOException {
    byte[] atFifty = Files.readAllBytes(checkpoint);
    Cli.run("resume --max-generations 70", run).succeeded();
    Files.write(checkpoint, atFifty);
    Cli.run("resume --max-generations 100", run).succeeded();
    assertEqualsAnUnbrokenHundred();
  }

  @Test
  void aHistorySavedBySpreadsheetIsRead() throws IOException {
    String windows = Files.readString(history).replace("\n", "\r\n");
    Files.writeString(history, "\uFEFF" + windows + ",,,,,,\r\n");
    Cli.run("resume --max-generations 100", run).succeeded();
    assertEqualsAnUnbrokenHundred();
  }

  private void assertEqualsAnUnbrokenHundred() throws IOException {
    Cli.run(SOLVE + "100 -o", other).succeeded();
    assertThat(withoutSeconds(run)).hasSize(101).isEqualTo(withoutSeconds(other));
    assertThat(run.resolve("best.txt")).hasSameTextualContentAs(other.resolve("best.txt"));
  }

  private static List<String> withoutSeconds(Path folder) throws IOException {
    return Files.readAllLines(folder.resolve("history.csv")).stream()
        .map(line -> line.substring(0, line.lastIndexOf(',')))
        .toList();
  }

  @Test
  void theBarClaimsNoPercentageForLimitsThatItDoesNotKnow() throws IOException {
    Snes.resuming(checkpoint).maxGenerations(70).build().save(checkpoint);
    assertThat(Cli.run(Ansi.ON, "resume", run).succeeded()).contains("70/?").doesNotContain("0%");
  }

  /** Each release wrote its own, with "solve ellipsoid -n 5 --seed 3 --max-generations 5". */
  @ParameterizedTest
  @ValueSource(strings = {"folder-0.1.0", "folder-0.2.0"})
  void aFolderSavedByAnEarlierReleaseGoesOnToItsTarget(String folder) throws Exception {
    PathUtils.copyDirectory(Path.of(getClass().getResource(folder).toURI()), other);
    String saved = Files.readString(other.resolve("history.csv"));
    assertThat(Cli.run("resume", other).succeeded()).contains("41 evaluations", "MAX_GENERATIONS");
    assertThat(Cli.run("resume --max-generations 5000", other).succeeded())
        .contains("Seed:    3", "TARGET_REACHED");
    assertThat(Files.readString(other.resolve("history.csv"))).startsWith(saved + "6,49,");
  }

  @Test
  void limitsThatAreLeftOutStay() throws IOException {
    String before = Files.readString(history);
    assertThat(Cli.run("resume", run).succeeded()).contains("50 generations", "MAX_GENERATIONS");
    assertThat(history).hasContent(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        ",|;|line 1: expected the header",
        "(?m)^3,|3,note,|line 4: expected 7 values",
        "(?m)^3,|three,|line 4: expected plain numbers",
        "(?m)^3,|\"3,|history.csv, line"
      })
  void aReshapedHistoryIsRefusedAndKept(String from, String to, String cause) throws IOException {
    String edited = Files.readString(history).replaceAll(from, to);
    Files.writeString(history, edited);
    Cli.run("resume --max-generations 60", run).refused(cause, "move it away");
    assertThat(history).hasContent(edited);

    Files.delete(history);
    Cli.run("resume --max-generations 60", run).succeeded();
    assertThat(HistoryCsv.read(history)).map(HistoryRow::generation).startsWith(51L).hasSize(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sphere -n 20", "ellipsoid -n 21"})
  void aCheckpointOfAnotherProblemIsRefused(String problem) throws IOException {
    Cli.run("solve " + problem + " --max-generations 5 -o", other).succeeded();
    Files.copy(other.resolve("checkpoint.snes"), checkpoint, REPLACE_EXISTING);
    Cli.run("resume", run).refused("not a search on ellipsoid of size 20");
    assertThat(HistoryCsv.read(history)).hasSize(50);
  }

  @Test
  void aSavedSearchIsNeitherOverwrittenNorRedefined() throws IOException {
    byte[] before = Files.readAllBytes(checkpoint);
    Cli.run("solve sphere -o", run).refused("holds a search already");
    Cli.run("resume --seed 4", run).refused("--seed");
    assertThat(checkpoint).hasBinaryContent(before);
  }

  @Test
  void aDamagedFolderIsRefusedWithTheFileAtFault() throws IOException {
    Cli.run("resume", other).refused("no problem.properties");
    Files.writeString(checkpoint, "rubbish");
    Cli.run("resume", run).refused("checkpoint.snes");
    Files.delete(checkpoint);
    Cli.run("resume", run).refused("checkpoint.snes");
    Files.writeString(run.resolve("problem.properties"), "problem=sphere");
    Cli.run("resume", run).refused("must give a problem and its size");
  }
}
