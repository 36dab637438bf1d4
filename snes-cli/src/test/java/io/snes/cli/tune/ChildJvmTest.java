package io.snes.cli.tune;

import static org.assertj.core.api.Assertions.assertThat;

import io.snes.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a JVM of its own shows: signals, locks, the heap, locales and working directories. */
@Timeout(120) // only against hanging
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs setsid, fontconfig and /proc")
class ChildJvmTest {
  /**
   * Hangs from the sixth call on, with a child and an orphan, and prints a value if interrupted.
   */
  private static final String HANGING =
      """
      trap 'echo -1; exit 0' INT
      if [ -e hang ] && [ $(wc -l < finished) -ge 5 ]; then
        (sleep 99 & echo $! >> pids)
        sleep 99 & echo $! >> pids
        echo $$ >> pids
        wait
      fi
      echo $1 >> finished
      echo $1
      """;

  @TempDir Path temp;
  private Tune tune;
  private Process child;

  @BeforeEach
  void writeTheProgram() throws IOException {
    tune = new Tune(temp.resolve("run"));
    Files.writeString(temp.resolve("program.sh"), HANGING);
    for (String name : List.of("hang", "finished", "pids")) {
      Files.createFile(temp.resolve(name));
    }
  }

  @AfterEach
  void endChild() throws InterruptedException {
    child.destroyForcibly().waitFor();
  }

  /** Ctrl-C signals the whole process group, which kill takes as a negative number. */
  @ParameterizedTest
  @ValueSource(strings = {"-s INT -- -", "-s TERM ", "-s KILL "})
  void aSignalLosesNoCallRepeatsNoneAndLeavesNoProcess(String signal) throws Exception {
    start(Map.of(), "--var x=0..1 --max-evaluations 12", "sh", "program.sh", "{x}");
    while (Files.readAllLines(temp.resolve("pids")).size() < 3) {
      assertThat(child.isAlive()).as(output()).isTrue();
      Thread.sleep(20);
    }
    tune.resume().failed("in use by another process");
    assertThat(tune.status().succeeded()).contains("running", "5 calls", "of a budget of 12");
    signalChild(signal);
    assertThat(child.waitFor()).isGreaterThan(128);
    if (!signal.contains("KILL")) {
      assertThat(output()).contains("CANCELLED", "Repeat:");
      assertThat(stillRunning()).isEmpty();
    }

    Files.delete(temp.resolve("hang"));
    tune.resume().succeeded();
    assertThat(stillRunning()).isEmpty();
    assertThat(tune.column("value"))
        .hasSize(12)
        .doesNotHaveDuplicates()
        .isEqualTo(Files.readAllLines(temp.resolve("finished")));
  }

  @Test
  void aTimeoutEndsTheWholeTreeBeforeTheNextCall() throws Exception {
    String script =
        "for p in $(cat pids); do [ -e /proc/$p/exe ] && exit 9; done; [ {k} = good ] && exec echo"
            + " 1;(env -i sleep 99 & echo $! >> pids);(setsid sleep 99 & echo $! >> pids); trap ''"
            + " TERM; env -i sleep 99 & echo $! >> pids; wait";
    start(Map.of(), "--var k=slow,good:start=slow --timeout 0.5", "sh", "-c", script);
    assertThat(child.waitFor()).as(output()).isZero();
    assertThat(tune.column("status")).containsExactly("timeout", "ok");
  }

  @Test
  void endlessOutputFillsNeitherHeapNorDisk() throws Exception {
    String script =
        "head -c 60000000 /dev/zero | tr '\\0' x; yes oops | head -n 300000 >&2; echo; echo {k}";
    start(Map.of("JAVA_TOOL_OPTIONS", "-Xmx48m"), "--var k=1,text", "sh", "-c", script);
    assertThat(child.waitFor()).as(output()).isZero();
    assertThat(tune.column("status")).containsExactlyInAnyOrder("ok", "failed");
    assertThat(Files.size(tune.csv())).isLessThan(4000);
  }

  @Test
  void aGermanContainerWithoutFontsGetsItsResultAndOneWarning() throws Exception {
    Path noFonts = Files.writeString(temp.resolve("fonts.conf"), "<fontconfig/>");
    Files.writeString(temp.resolve("in.txt"), "{x}");
    Files.writeString(temp.resolve("model.sh"), "cat $1");
    String options = "-Duser.language=de -Duser.country=DE -Duser.home=" + temp;
    start(
        Map.of("FONTCONFIG_FILE", noFonts.toString(), "JAVA_TOOL_OPTIONS", options),
        "--var x=0.1..0.9 --max-evaluations 5 --template in.txt",
        "sh",
        "model.sh",
        "./in.txt");
    assertThat(child.waitFor()).as(output()).isZero();
    assertThat(output()).containsOnlyOnce("cannot draw").contains("x = 0.", "run/best && sh ");
    assertThat(tune.column("value")).hasSize(5).isEqualTo(tune.column("x"));
  }

  @Test
  void anOrphanWithoutOurMarkEndsWithTheSearchAndKillZeroEndsOnlyItsCall() throws Exception {
    String script =
        "[ {k} = kill ] && kill 0; (env -i sleep 99 >&- 2>&- & echo $! >> pids); echo 1";
    start(Map.of(), "--var k=kill,good:start=kill", "sh", "-c", script);
    assertThat(child.waitFor()).as(output()).isZero();
    assertThat(tune.column("status")).containsExactly("failed", "ok");
    assertThat(stillRunning()).isEmpty();
  }

  @Test
  void timeSpentSuspendedIsNoTimeout() throws Exception {
    String script = "echo $$ >> pids; while [ -e hang ]; do sleep 0.05; done; sleep 0.2; echo {k}";
    start(Map.of(), "--var k=1 --timeout 3", "sh", "-c", script);
    while (Files.size(temp.resolve("pids")) == 0) {
      assertThat(child.isAlive()).as(output()).isTrue();
      Thread.sleep(20);
    }
    signalChild("-s STOP ");
    Thread.sleep(3200);
    Files.delete(temp.resolve("hang"));
    signalChild("-s CONT ");
    assertThat(child.waitFor()).as(output()).isZero();
    assertThat(tune.column("status")).containsExactly("ok");
  }

  @Test
  void aCopiedProjectRunsItsOwnScriptAndAChangeIsNoticed() throws Exception {
    Path project = Files.createDirectories(temp.resolve("project/conf")).getParent();
    Files.writeString(project.resolve("conf/in.txt"), "{x}");
    Files.writeString(project.resolve("model.sh"), "echo original >&2; cat conf/in.txt");
    tune = new Tune(project.resolve("run"));
    String options = "--var x=0..1 --template conf/in.txt --max-evaluations 2";
    start(project, Map.of(), java(tune.arguments(options, "sh", "model.sh")));
    assertThat(child.waitFor()).as(output()).isZero();

    Path copy = temp.resolve("copy");
    PathUtils.copyDirectory(project, copy);
    Files.writeString(copy.resolve("model.sh"), "echo copy >&2; cat conf/in.txt");
    Tune copied = new Tune(copy.resolve("run"));
    assertThat(copied.resume("--max-evaluations", "3").err()).contains("model.sh changed");
    assertThat(copied.column("stderr")).containsExactly("original", "original", "copy");

    Tune movedAlone = new Tune(Files.move(tune.folder(), temp.resolve("elsewhere")));
    movedAlone.resume("--max-evaluations", "3").succeeded();
    assertThat(movedAlone.column("stderr")).containsExactly("original", "original", "original");
  }

  @Test
  void aFolderThatTheLocaleCannotNameIsRefusedBeforeAnythingIsWritten() throws Exception {
    // The shell makes the name, as this JVM may have such a locale itself.
    String script = "d=$(printf 'caf\\303\\251'); mkdir $d; cd $d; \"$@\"; cd ..; rmdir $d; ls";
    List<String> line = new ArrayList<>(List.of("sh", "-c", script, "sh"));
    line.addAll(java(List.of("tune", "--var", "x=0..1", "echo", "{x}")));
    start(temp, Map.of("LC_ALL", "C"), line);
    assertThat(child.waitFor()).isZero();
    assertThat(output()).contains("set LC_ALL").containsOnlyOnce("caf");
  }

  private void signalChild(String signal) throws IOException, InterruptedException {
    Process kill = new ProcessBuilder("sh", "-c", "kill " + signal + child.pid()).start();
    assertThat(kill.waitFor()).isZero();
  }

  private void start(Map<String, String> environment, String options, String... command)
      throws IOException {
    start(temp, environment, java(tune.arguments(options, command)));
  }

  private static List<String> java(List<String> arguments) {
    // A build that runs in the background ignores SIGINT, and so would its children.
    List<String> line = new ArrayList<>(List.of("env", "--default-signal=INT", "setsid"));
    line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    line.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")); // These start sooner.
    line.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    line.addAll(arguments);
    return line;
  }

  private void start(Path directory, Map<String, String> environment, List<String> line)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(line).directory(directory.toFile());
    builder.environment().putAll(environment);
    child = builder.redirectErrorStream(true).redirectOutput(temp.resolve("log").toFile()).start();
  }

  private String output() throws IOException {
    return Files.readString(temp.resolve("log"));
  }

  private List<String> stillRunning() throws IOException {
    return Files.readAllLines(temp.resolve("pids")).stream()
        .filter(pid -> Files.exists(Path.of("/proc", pid, "exe")))
        .toList();
  }
}
