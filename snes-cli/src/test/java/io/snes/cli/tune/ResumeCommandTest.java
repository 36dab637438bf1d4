package io.snes.cli.tune;

import static io.snes.cli.tune.Tune.printing;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Help.Ansi;

@Timeout(120) // only against hanging
class ResumeCommandTest {
  private static final String OPTIONS = "--var x=-1..1 --var n=1..9:int --max-evaluations ";
  private static final String[] PROGRAM = printing("({x})^2 + {n}");

  @TempDir Path temp;
  private Tune tune;

  @BeforeEach
  void makeFifteenCalls() {
    tune = new Tune(temp.resolve("run"));
    tune.start(OPTIONS + 15, PROGRAM).succeeded();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void severalPartsMakeTheCallsOfOneRun(boolean crashed) throws IOException {
    // The first part ends within the opening, and the second within the library's search.
    tune.resume("--max-evaluations", "70").succeeded();
    if (crashed) {
      Files.delete(tune.folder().resolve("checkpoint.snes"));
      Files.writeString(tune.folder().resolve("journal.jsonl"), "{\"number\":71,\"req", APPEND);
      Files.writeString(tune.csv(), Files.readString(tune.csv()).substring(0, 100));
    }
    tune.resume("--max-evaluations", "90").succeeded();
    Tune unbroken = new Tune(temp.resolve("unbroken"));
    unbroken.start(OPTIONS + 90, PROGRAM).succeeded();
    assertThat(tune.column("x")).hasSize(90).isEqualTo(unbroken.column("x"));
    assertThat(tune.best()).isEqualTo(unbroken.best());
  }

  @Test
  void theBudgetStaysAndTheBarKnowsIt() throws IOException {
    String bar = tune.resume(Ansi.ON, "--max-evaluations", "20").succeeded();
    assertThat(bar).contains("15/20", "20/20").doesNotContain(" 0/20");
    assertThat(tune.resume(Ansi.ON).succeeded()).contains("100%", "MAX_EVALUATIONS");
    assertThat(tune.column("x")).hasSize(20);
  }

  @Test
  void aRangeCanBeWidenedNarrowedAndFixed() throws IOException {
    tune.resume("--var", "n=-5..9:int", "--max-evaluations", "80").succeeded();
    assertThat(tune.best("n")).isEqualTo("-5");
    assertThat(tune.resume("--var", "x=0.5..1", "--max-evaluations", "90").succeeded())
        .contains("of the 80 earlier results apply");
    assertThat(tune.numbers("x").subList(80, 90)).allMatch(x -> x >= 0.5);
    assertThat(tune.bestValue()).isEqualTo(-4.75);
    assertThat(tune.resume("--var", "x=-1..1").succeeded()).doesNotContain("results apply");
    assertThat(tune.bestValue()).isLessThan(-4.9);
    assertThat(tune.resume("--var", "x=2", "--max-evaluations", "999").succeeded())
        .contains("EXHAUSTED");
    assertThat(tune.column("x")).hasSize(105);
    assertThat(tune.bestValue()).isEqualTo(-1);
  }

  @Test
  void anAddedVariableStartsFromTheBestSettingAndClaimsNoEarlierValue() throws IOException {
    String bestX = tune.best("x");
    tune.resume("--var", "y=0..1").failed("y is none of x, n");
    tune.resume("500").failed("put -- before");
    String program = printing("({x})^2 + {n} + 100 + {y}")[1];
    tune.resume("--var", "y=0..1:start=0", "--max-evaluations", "20", "--", "awk", program)
        .succeeded();
    assertThat(tune.column("y").subList(14, 16)).containsExactly("", "0");
    assertThat(tune.column("x").get(15)).isEqualTo(bestX);
    assertThat(tune.bestValue()).isGreaterThan(100);
  }

  @Test
  void aPlanThatWasEditedByHandIsNoticed() throws IOException {
    Path plan = tune.folder().resolve("tune.json");
    Files.writeString(plan, Files.readString(plan).replace("\"lower\": -1.0", "\"lower\": 0.9"));
    assertThat(tune.resume("--max-evaluations", "25").err())
        .contains("tune.json was edited by hand");
    assertThat(tune.numbers("x").subList(15, 25)).allMatch(x -> x >= 0.9);
    tune.resume().succeeded();
  }

  @Test
  void statusShowsTheResultAndWhyTheSearchStopped() throws IOException {
    assertThat(tune.status().succeeded())
        .contains("x = " + tune.best("x"), "15 calls", "Stopped: MAX_EVALUATIONS");
    new Tune(temp).status().failed("has no tune.json");
  }

  @Test
  void aLogThatWasEditedIsKeptAndChangesNothing() throws IOException {
    String edited = Files.readString(tune.csv()).replace(',', ';') + "my notes\n";
    Files.writeString(tune.csv(), edited);
    assertThat(tune.resume("--max-evaluations", "20").err()).contains("evaluations-2.csv");
    assertThat(tune.folder().resolve("evaluations-2.csv")).hasContent(edited);
    assertThat(tune.column("x")).hasSize(20).doesNotHaveDuplicates();
  }

  @Test
  void aDamagedFolderIsRefusedWithTheFileAtFault() throws IOException {
    Path journal = tune.folder().resolve("journal.jsonl");
    Files.writeString(journal, "rubbish\n", APPEND);
    tune.resume().failed("journal.jsonl, line 16");
    Files.delete(journal);
    tune.resume().failed("journal.jsonl is missing");
    Files.writeString(tune.folder().resolve("tune.json"), "{}");
    tune.resume().failed("tune.json is damaged");
    new Tune(temp).resume().failed("has no tune.json");
  }
}
