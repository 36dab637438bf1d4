package io.snes.cli.tune;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120) // only against hanging
class PersistentTest {
  @TempDir Path temp;
  private Tune tune;

  @BeforeEach
  void nameTheFolder() {
    tune = new Tune(temp.resolve("run"));
  }

  /** Runs a shell loop that has each line in $line, and the number x of that line in $x. */
  private Tune.Run start(String options, String body) {
    String script =
        "echo $$ >> \"$0\"; while read -r line; do x=${line#*:}; x=${x%%[,\\}]*}; "
            + body
            + "; done";
    return tune.start(
        "--persistent " + options, "sh", "-c", script, temp.resolve("pids").toString());
  }

  private List<String> pids() throws IOException {
    return Files.readAllLines(temp.resolve("pids"));
  }

  @Test
  void eachWorkerIsStartedOnceAndEndsWithTheSearch() throws IOException {
    start(
            "--var x=0..1 --require c>=0.5 --workers 3 --max-evaluations 60",
            "echo step 1; echo c=$x; echo $x")
        .succeeded();
    assertThat(tune.numbers("value"))
        .hasSize(60)
        .isEqualTo(tune.numbers("x"))
        .isEqualTo(tune.numbers("c"));
    assertThat(pids())
        .hasSizeBetween(1, 3)
        .allMatch(pid -> ProcessHandle.of(Long.parseLong(pid)).isEmpty());
  }

  @Test
  void aSettingIsOneLineOfJsonWithNumbersAndBooleansAsSuch() throws IOException {
    String out =
        start(
                "--var x=1..2:int:start=1 --var k=a\"b,c:start=a\"b --var n=16,32:start=32 --var"
                    + " b=true --value loss --max-evaluations 1",
                "echo \"$line\"; echo 7; echo loss=$x")
            .succeeded();
    String line = "{\"x\":1,\"k\":\"a\\\"b\",\"n\":32,\"b\":true}";
    assertThat(tune.column("stdout")).containsExactly(line + " | 7 | loss=1");
    assertThat(out).contains("'" + line + "' | sh -c");
  }

  @Test
  void aWorkerThatDiesOrHangsIsReplaced() throws IOException {
    start(
            "--var x=1..6:int --timeout 2",
            "case $x in 2) exit 3;; 3) sleep 99;; 4) x=nan;; esac; echo $x")
        .succeeded();
    assertThat(tune.rows("x", "status"))
        .containsExactlyInAnyOrder("1 ok", "2 failed", "3 timeout", "4 failed", "5 ok", "6 ok");
  }

  @Test
  void aWorkerThatExitsAfterEachAnswerFailsNoCall() throws IOException {
    start("--var x=1..20:int", "echo $x; sleep 0.01; exit").succeeded();
    assertThat(tune.column("value")).hasSize(20).isEqualTo(tune.column("x"));
  }

  @Test
  void twoValuesForOneSettingStopTheSearch() {
    start("--var x=1..9:int", "echo 1; echo $x").failed("two values for one setting");
  }
}
