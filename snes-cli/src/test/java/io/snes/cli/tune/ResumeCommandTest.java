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
  void twoPartsMakeTheCallsOfOneRun(boolean crashed) throws IOException {
    if (crashed) {
      Files.delete(tune.folder().resolve("checkpoint.snes"));
      Files.writeString(tune.folder().resolve("journal.jsonl"), "{\"number\":16,\"req", APPEND);
      Files.writeString(tune.csv(), Files.readString(tune.csv()).substring(0, 100));
    }
    tune.resume("--max-evaluations", "40").succeeded();
    Tune unbroken = new Tune(temp.resolve("unbroken"));
    unbroken.start(OPTIONS + 40, PROGRAM).succeeded();
    assertThat(tune.column("x")).hasSize(40).isEqualTo(unbroken.column("x"));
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
  void moreWorkersThanAGenerationCanFillArePointedOut() {
    assertThat(tune.resume("--workers", "20").err()).contains("only 6 of the --workers");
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
