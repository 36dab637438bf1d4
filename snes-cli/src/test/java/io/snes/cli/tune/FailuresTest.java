package io.snes.cli.tune;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120) // only against hanging
class FailuresTest {
  @TempDir Path temp;
  private Tune tune;

  @BeforeEach
  void nameTheFolder() {
    tune = new Tune(temp.resolve("run"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--workers 1", "--workers 4", "--workers 2 --noisy"})
  void anOutageStopsTheSearchAndResumeRunsTheLostCallsAgain(String options) throws IOException {
    Path mended = temp.resolve("mended");
    String script = "[ {call} -le 65 ] || [ -e $0 ] || { echo no licence; exit 1; }; echo {x}";
    Tune.Run run =
        tune.start(
            "--var x=0..1 --var y=0..1 --max-evaluations 120 " + options,
            "sh",
            "-c",
            script,
            mended.toString(),
            "{y}");
    run.failed("stopped working", "no licence");
    assertThat(run.code()).isEqualTo(1);
    List<String> lost =
        tune.rows("x", "y", "status").stream()
            .filter(row -> row.endsWith("failed"))
            .map(row -> row.replace("failed", "ok"))
            .toList();
    assertThat(lost).hasSizeBetween(9, 55);
    assertThat(tune.status().succeeded()).contains("OUTAGE");
    tune.resume().failed("stopped working");

    Files.createFile(mended);
    tune.resume().succeeded();
    assertThat(tune.column("status"))
        .hasSizeBetween(options.contains("noisy") ? 115 : 120, 120)
        .containsOnly("ok");
    assertThat(tune.rows("x", "y", "status")).containsAll(lost);
  }

  @Test
  void manyBadSettingsAreNoOutage() throws IOException {
    String out =
        tune.start("--var x=1..40:int:start=1", "sh", "-c", "[ {x} = 1 ] && echo 5").succeeded();
    assertThat(out).contains("EXHAUSTED");
    // The setting that works is called as a check after 8 failures, and after 16 more.
    assertThat(tune.column("x")).hasSize(42).filteredOn("1"::equals).hasSize(3);
  }

  @Test
  void aSearchThatFoundNothingLooksElsewhereOnResume() throws IOException {
    tune.start("--var x=0..1", "false", "{x}").failed("No call gave a value");
    List<String> first = tune.column("x");
    assertThat(Collections.min(tune.numbers("x"))).isLessThan(0.1);
    assertThat(Collections.max(tune.numbers("x"))).isGreaterThan(0.9);
    tune.resume().failed("No call gave a value");
    assertThat(tune.column("x")).hasSize(30).doesNotContainAnyElementsOf(first);
  }

  @Test
  void aSmallSpaceIsRunAgainOnceItsProgramIsMended() throws IOException {
    Path script = temp.resolve("model.sh");
    tune.start("--var x=1..3:int", "sh", script.toString(), "{x}").failed("No call gave a value");
    Files.writeString(script, "echo $1");
    tune.resume().succeeded();
    assertThat(tune.column("value")).containsExactlyInAnyOrder("1", "2", "3");
  }
}
