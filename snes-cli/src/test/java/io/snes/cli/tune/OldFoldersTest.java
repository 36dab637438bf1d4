package io.snes.cli.tune;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Resumes the folders that release 0.2.0 wrote, by the script that lies beside them. */
@Timeout(120) // only against hanging
class OldFoldersTest {
  @TempDir Path project;

  @BeforeEach
  void copyTheProject() throws IOException, URISyntaxException {
    Path original = Path.of(OldFoldersTest.class.getResource("/folders-0.2.0/project").toURI());
    PathUtils.copyDirectory(original, project);
  }

  @ParameterizedTest
  @CsvSource({
    "mixed, 40, 70, rate layers kind bias",
    "killed, 13, 40, rate layers kind bias",
    "counts, 10, 24, layers kind",
    "template, 30, 60, w h",
    "noisy, 52, 120, rate kind seed"
  })
  void aFolderKeepsItsCallsAndRepeatsNone(String name, int before, int after, String columns)
      throws IOException {
    Tune tune = new Tune(project.resolve(name));
    List<String> settings = tune.rows(columns.split(" "));
    List<Double> values = tune.numbers("value");
    assertThat(settings).hasSize(before);
    assertThat(tune.status().succeeded()).contains(before + " calls");

    assertThat(tune.resume("--max-evaluations", Integer.toString(after)).succeeded())
        .contains("resumed after " + before + " calls");
    int made = Files.readAllLines(project.resolve("calls.log")).size();
    // A noisy search sets a few calls aside for its estimate, and may not need them all.
    assertThat(before + made).isBetween(name.equals("noisy") ? after - 5 : after, after);
    assertThat(tune.rows(columns.split(" "))).hasSize(before + made).doesNotHaveDuplicates();
    assertThat(tune.rows(columns.split(" ")).subList(0, before)).isEqualTo(settings);
    assertThat(tune.numbers("value").subList(0, values.size())).isEqualTo(values);
  }

  @ParameterizedTest
  @CsvSource({"mixed, 40", "template, 30", "noisy, 52"})
  void aFolderWithNoCallsLeftKeepsItsResult(String name, String calls) throws IOException {
    Tune tune = new Tune(project.resolve(name));
    var variables = tune.best().get("variables");
    double value = tune.bestValue();
    tune.resume("--max-evaluations", calls).succeeded();
    assertThat(tune.best().get("variables")).isEqualTo(variables);
    assertThat(tune.bestValue()).isEqualTo(value);
    assertThat(project.resolve("calls.log")).doesNotExist();
  }

  @Test
  void aFolderDeepInAMovedProjectFindsItsScript() throws IOException {
    Path deep = Files.createDirectory(project.resolve("runs")).resolve("first");
    Tune tune = new Tune(Files.move(project.resolve("counts"), deep));
    tune.resume("--max-evaluations", "11").succeeded();
    assertThat(Files.readAllLines(project.resolve("calls.log"))).hasSize(1);
  }

  @Test
  void choicesKeepTheirMeaningWhenTheyAreListedAnew() throws IOException {
    Tune tune = new Tune(project.resolve("counts"));
    tune.resume("--var", "kind=adam,new,sgd", "--max-evaluations", "99").succeeded();
    assertThat(tune.best("kind")).isEqualTo("adam");
    assertThat(tune.rows("layers", "kind")).doesNotHaveDuplicates().contains("3 new");
  }
}
