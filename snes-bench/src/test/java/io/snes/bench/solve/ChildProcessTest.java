package io.snes.bench.solve;

import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Result;
import io.snes.Snes;
import io.snes.bench.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only a real process shows: signals, locks, exit codes and a full heap. */
@Timeout(120) // only against hanging
class ChildProcessTest {
  private static final String ENDLESS = "solve sphere -n 50000 --backend scalar";

  @TempDir Path temp;
  @TempDir Path logs;
  private final Map<String, String> environment = new HashMap<>();
  private Process child;

  @AfterEach
  void endChild() throws InterruptedException {
    child.destroyForcibly().waitFor();
  }

  @Test
  void ctrlCSavesEverythingAndTheSearchResumes() throws Exception {
    start(List.of(), ENDLESS + " -o", temp);
    awaitOutput("generation 1 ");
    Cli.run("resume", temp).refused("in use by another process");
    interrupt();
    assertResumes(temp);
  }

  @Test
  void ctrlCWithoutAFolderSavesToATemporaryOne() throws Exception {
    start(List.of("-Djava.io.tmpdir=" + temp), ENDLESS);
    awaitOutput("generation 1 ");
    interrupt();
    Path rescue = temp.resolve(temp.toFile().list((folder, name) -> name.startsWith("snes-"))[0]);
    assertThat(output()).contains(rescue.toString());
    assertResumes(rescue);
  }

  @Test
  void aKilledSearchResumesFromItsLastPeriodicSave() throws Exception {
    start(List.of(), ENDLESS + " --save-every 0 -o", temp);
    awaitOutput("generation 1 ");
    while (savedIn(temp).generations() < 2) {
      Thread.sleep(20);
    }
    child.destroyForcibly().waitFor();
    assertResumes(temp);
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "only there does fontconfig supply the fonts")
  void withoutFontsTheChartCostsOneWarning() throws Exception {
    Path noFonts = Files.writeString(logs.resolve("fonts.conf"), "<fontconfig/>");
    environment.put("FONTCONFIG_FILE", noFonts.toString());
    start(List.of("-Duser.home=" + logs), "solve sphere -n 3 --backend scalar -o", temp);
    assertThat(child.waitFor()).isZero();
    assertThat(output()).containsOnlyOnce("cannot draw").contains("TARGET_REACHED");
    assertThat(temp.resolve("best.txt")).exists();
  }

  @Test
  void aFullHeapIsOneLine() throws Exception {
    start(List.of("-Xmx32m"), "solve ellipsoid -n 100000000");
    assertThat(child.waitFor()).isEqualTo(1);
    assertThat(output()).hasLineCount(1).contains("raise -Xmx");
  }

  @Test
  void aMissingVectorModuleIsOneLineWithTheCure() throws Exception {
    start(List.of(), "solve sphere --backend vector");
    assertThat(child.waitFor()).isEqualTo(1);
    assertThat(output()).hasLineCount(1).contains("--add-modules jdk.incubator.vector");
  }

  private void start(List<String> jvmOptions, String command, Path... paths) throws IOException {
    child = Cli.start(logs.resolve("log"), environment, jvmOptions, command, paths);
  }

  private String output() throws IOException {
    return Files.readString(logs.resolve("log"));
  }

  private void awaitOutput(String text) throws Exception {
    while (!output().contains(text)) {
      assertThat(child.isAlive()).as(output()).isTrue();
      Thread.sleep(20);
    }
  }

  /** Sends SIGTERM, which the JVM treats as it does Ctrl-C. */
  private void interrupt() throws Exception {
    child.destroy();
    assertThat(child.waitFor()).isNotZero();
    assertThat(output()).contains("CANCELLED", "the resume command").doesNotContain("Exception");
  }

  private static Result savedIn(Path folder) throws IOException {
    return Snes.resuming(folder.resolve("checkpoint.snes")).build().result();
  }

  private static void assertResumes(Path folder) throws IOException {
    long saved = savedIn(folder).generations();
    assertThat(saved).isPositive();
    Cli.run("resume --max-generations " + (saved + 2), folder).succeeded();
    assertThat(HistoryCsv.read(folder.resolve("history.csv")))
        .map(HistoryRow::generation)
        .doesNotHaveDuplicates()
        .hasSize((int) saved + 2);
  }
}
