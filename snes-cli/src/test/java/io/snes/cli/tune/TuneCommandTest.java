package io.snes.cli.tune;

import static io.snes.cli.tune.Tune.printing;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120) // only against hanging
class TuneCommandTest {
  @TempDir Path temp;
  private Tune tune;

  @BeforeEach
  void nameTheFolder() {
    tune = new Tune(temp.resolve("my run"));
  }

  @Test
  void findsTheBestOfARateACountAndAChoice() throws IOException {
    String out =
        tune.start(
                "--var rate=1e-5..1e-1:log --var layers=1..8:int --var kind=adam,sgd,rms --workers"
                    + " 2 --target 1e-4",
                printing("log({rate} / 0.002)^2 + ({layers} - 3)^2 + (\"{kind}\" != \"sgd\")"))
            .succeeded();
    assertThat(out).contains("layers = 3\n", "kind = sgd", "TARGET_REACHED", "Repeat:  awk 'BEGIN");
    assertThat(Double.parseDouble(tune.best("rate"))).isBetween(0.00198, 0.00202);
    assertThat(tune.column("layers")).allMatch(text -> text.matches("[1-8]")).hasSizeLessThan(600);
    assertThat(ImageIO.read(tune.folder().resolve("chart.png").toFile()).getHeight())
        .isEqualTo(840);
  }

  @Test
  void theBestIsFeasibleAndLiesOnTheConstraint() throws IOException {
    String program = "BEGIN { print \"area=\" {w} * {h}; print {w} + 4 * {h} }";
    tune.start("--var w=0.1..9 --var h=0.1..9 --require area>=4 --target 8.05", "awk", program)
        .succeeded();
    assertThat(tune.best().get("value").getAsDouble()).isBetween(7.999, 8.05);
    assertThat(tune.column("status")).contains("infeasible");
  }

  @Test
  void aResultThatMeetsNoConstraintSaysSoAndReachesNoTarget() throws IOException {
    String out =
        tune.start("--var x=1..3:int --require c=9~1 --target 5", "echo", "{x}", "c={x}")
            .succeeded();
    assertThat(out).contains("3 (infeasible)", "--require", "EXHAUSTED");
    assertThat(tune.best().get("feasible").getAsBoolean()).isFalse();
  }

  @Test
  void aNoisySearchRepeatsSettingsAndReportsNoLuckyValue() throws IOException {
    // The noise is uniform in -1..1, and differs between the settings of one seed.
    String[] program =
        printing("0 * srand({seed} % 1000000 + 7919 * {n}) + 3 * ({n} - 3)^2 + 2 * rand() - 1");
    String out =
        tune.start("--var n=1..9:int --noisy --max-evaluations 150 --target -0.9", program)
            .succeeded();
    assertThat(out).contains("MAX_EVALUATIONS", "n = 3", "standard error of 0.", "fresh calls");
    tune.resume("--max-evaluations", "400").succeeded();
    assertThat(tune.column("seed"))
        .hasSizeBetween(300, 400)
        .allMatch(seed -> seed.matches("\\d{1,10}"));
    assertThat(tune.column("value").stream().mapToDouble(Double::parseDouble).min().orElseThrow())
        .isLessThan(-0.9);
    assertThat(tune.best().get("value").getAsDouble()).isBetween(-0.7, 0.7);
    assertThat(tune.best().get("standardError").getAsDouble()).isBetween(0.01, 0.6);
    assertThat(tune.status().succeeded()).contains("n = 3", "standard error of 0.");
  }

  @Test
  void aNoisySearchSpendsABudgetThatIsSmallerThanItsWorkers() throws IOException {
    tune.start("--var x=0..1 --noisy --workers 32 --max-evaluations 30", "echo", "{x}").succeeded();
    assertThat(tune.column("x")).hasSize(30);
  }

  @Test
  void noCallWaitsForAnother() throws IOException {
    // The first call to begin lasts until the other worker has begun all the rest.
    String script =
        "cd \"$0\"; touch x{x}; if mkdir first 2>&-; then"
            + " until [ $(ls | grep -c ^x) -ge 90 ]; do sleep 0.05; done; fi; echo {x}";
    tune.start(
            "--var x=0..1 --workers 2 --max-evaluations 90 --timeout 60",
            "sh",
            "-c",
            script,
            temp.toString())
        .succeeded();
    assertThat(tune.column("status")).hasSize(90).containsOnly("ok");
  }

  @Test
  void variablesMayBeFixedSteppedOrEmpty() throws IOException {
    String script = "echo \"$# $*\" >&2; echo $#";
    tune.start(
            "--var n=007 --var x=0..0.3:step=0.15 --var f=,-v",
            "sh",
            "-c",
            script,
            "sh",
            "{n}",
            "{x}",
            "{f}")
        .succeeded();
    assertThat(tune.column("stderr"))
        .containsExactlyInAnyOrder(
            "2 007 0", "2 007 0.15", "2 007 0.3", "3 007 0 -v", "3 007 0.15 -v", "3 007 0.3 -v");
    assertThat(tune.best("f")).isEmpty();
  }

  @Test
  void aSearchWithNothingFreeMakesOneCall() throws IOException {
    assertThat(tune.start("--var n=7", "echo", "{n}").succeeded()).contains("EXHAUSTED");
    assertThat(tune.column("value")).containsExactly("7");
  }

  @Test
  void aValueAndAConstraintMayBeLoggedToStandardError() throws IOException {
    String script = "echo 'INFO loss: {x}, size: {x}' >&2; echo done";
    tune.start("--var x=1..3:int --value loss --require size>=2", "sh", "-c", script).succeeded();
    assertThat(tune.bestValue()).isEqualTo(2);
    assertThat(tune.column("stdout")).containsOnly("done");
  }

  @Test
  void eachCallWritesItsOwnResultFile() throws IOException {
    String script = "[ {x} = 1 ] || echo '{\"loss\": {x}}' > out.json; echo loss=0";
    tune.start("--var x=1..4:int --workers 4 --value loss --result out.json", "sh", "-c", script)
        .succeeded();
    assertThat(tune.numbers("value")).containsExactlyInAnyOrder(2.0, 3.0, 4.0);
    assertThat(tune.column("reason")).contains("did not write out.json");
  }

  @Test
  void aResultFileThatAnEarlierCallLeftIsNoAnswer() throws IOException {
    Path shared = temp.resolve("out");
    String script = "[ {x} != 1 ] || echo 5 > $0";
    tune.start("--var x=1..3:int:start=1 --result " + shared, "sh", "-c", script, shared.toString())
        .succeeded();
    assertThat(tune.column("status")).containsExactly("ok", "failed", "failed");
  }

  @Test
  void timeIsTheValueOfACallThatSucceeds() throws IOException {
    tune.start("--var s=0.2,never --time", "sleep", "{s}").succeeded();
    assertThat(tune.best("s")).isEqualTo("0.2");
    assertThat(tune.numbers("value")).singleElement().matches(seconds -> seconds > 0.05);
  }

  @Test
  void aTemplateMayBeAFolderAndHoldTheProgram() throws IOException {
    Path model = temp.resolve("model");
    Files.createDirectories(model.resolve("conf"));
    Files.createDirectories(model.resolve("empty"));
    Files.writeString(model.resolve("conf/in.tmpl"), "{x}\n");
    Files.writeString(model.resolve("plain.py"), "f'{other} {{x}}'");
    Files.write(model.resolve("data"), new byte[] {0, -1, '{', 'x', '}'});
    Path run =
        Files.writeString(model.resolve("run.sh"), "#!/bin/sh\necho {x} >&2; cat model/conf/in");
    assertThat(run.toFile().setExecutable(true)).isTrue();
    tune.start("--var x=1..40:int --workers 8 --template " + model, run.toString()).succeeded();
    assertThat(tune.column("value"))
        .hasSize(40)
        .isEqualTo(tune.column("x"))
        .isEqualTo(tune.column("stderr"));
    Path copy = tune.folder().resolve("best/model");
    assertThat(copy.resolve("data")).hasSameBinaryContentAs(model.resolve("data"));
    assertThat(copy.resolve("plain.py")).hasSameBinaryContentAs(model.resolve("plain.py"));
    assertThat(copy.resolve("empty")).isEmptyDirectory();
  }

  @Test
  void pwdNamesTheFolderOfTheCall() throws IOException {
    tune.start("--var x=1 --result r", "awk", "BEGIN { print ENVIRON[\"PWD\"]; print {x} > \"r\" }")
        .succeeded();
    assertThat(tune.column("stdout")).singleElement().asString().endsWith("my run/calls/1");
  }

  @Test
  void aRemovedFolderStopsTheSearchWithItsResultOnTheScreen() {
    String script = "[ {call} != 3 ] || mv \"$0\" \"$0.gone\"; echo {x}";
    Tune.Run run = tune.start("--var x=0..1", "sh", "-c", script, tune.folder().toString());
    run.failed("my run was removed or moved");
    assertThat(run.out()).contains("Best:", "x = 0.");
    assertThat(tune.folder()).doesNotExist();
  }

  @Test
  void theBudgetIsMetExactlyAndTheStartComesFirst() throws IOException {
    tune.start("--var x=0..9:start=8.5 --maximize --max-evaluations 23", "echo", "{x}").succeeded();
    assertThat(tune.column("x")).hasSize(23).startsWith("8.5").isEqualTo(tune.column("value"));
    double highest = tune.column("x").stream().mapToDouble(Double::parseDouble).max().orElseThrow();
    assertThat(tune.best().get("value").getAsDouble()).isEqualTo(highest);
  }

  @Test
  void aSmallSpaceIsUsedUpWithoutARepeat() throws IOException {
    String[] command = printing("({a} - 2)^2 + 10 * length(\"{b}\")");
    assertThat(tune.start("--var a=1..9:int --var b=x,yy,zzz --workers 3", command).succeeded())
        .contains("EXHAUSTED", "27/27");
    assertThat(tune.column("status")).hasSize(27);
    assertThat(tune.column("value")).containsOnlyOnce("10", "79");
  }

  @Test
  void everyWorkerRunsAtOnceEvenWithOneVariable() throws IOException {
    // No call ends until twelve have begun.
    String script =
        "cd \"$0\"; touch x{x}; until [ $(ls | grep -c ^x) -ge 12 ]; do sleep 0.1; done; echo 1";
    tune.start(
            "--var x=0..1 --workers 12 --max-evaluations 12 --timeout 60",
            "sh",
            "-c",
            script,
            temp.toString())
        .succeeded();
    assertThat(tune.column("status")).hasSize(12).containsOnly("ok");
  }

  @Test
  void textStaysOneArgumentAndIsNoFormula() throws IOException {
    Path file = Files.writeString(temp.resolve("vars"), "k=a b; 'c' $HOME {k},=1+1,-5,@x,a;=2\n");
    Path seen = temp.resolve("seen");
    String script = "printf '%s|%s|%s\\n' $# \"$1\" \"$2\" >> \"$0\"; echo ${#1}";
    String out =
        tune.start("--maximize --vars " + file, "sh", "-c", script, seen.toString(), "{k}", "{{k}}")
            .succeeded();
    assertThat(Files.readAllLines(seen))
        .contains("2|a b; 'c' $HOME {k}|{k}", "2|@x|{k}")
        .hasSize(5);
    assertThat(tune.column("k")).contains("'=1+1", "-5", "'@x", "a;'=2");
    assertThat(out).contains("'a b; '\\''c'\\'' $HOME {k}'");
  }

  @Test
  void eachCallFindsTheTemplateFilledInItsOwnFolder() throws IOException {
    Path template =
        Files.writeString(temp.resolve("in.txt.template"), "{\"x\": {x}} ${x}\r\n{x}\r\n");
    tune.start("--var x=1..3:int --workers 3 --template " + template, "cat", "in.txt").succeeded();
    assertThat(tune.column("value")).isEqualTo(tune.column("x")).hasSize(3);
    assertThat(tune.folder().resolve("calls").toFile().list())
        .containsExactlyInAnyOrder("1", "2", "3");
    assertThat(Files.readString(tune.folder().resolve("best/in.txt")))
        .isEqualTo("{\"x\": 1} ${x}\r\n1\r\n");
  }

  @Test
  void outputThatAChildPassesOnAfterTheExitStillCounts() throws IOException {
    String script = "(echo 9; sleep 0.01; echo {x}) &";
    tune.start("--var x=1..150:int --workers 4", "sh", "-c", script).succeeded();
    assertThat(tune.column("value")).hasSize(150).isEqualTo(tune.column("x"));
  }

  @Test
  void callsThatFailAreLoggedAndTheSearchGoesOn() throws IOException {
    String script =
        "case {k} in exit) echo 0; echo '=oh no' >&2; exit 3;; text) echo done;; slow) exec sleep"
            + " 99;; *) echo 5;; esac";
    tune.start("--var k=exit,text,slow,good --workers 4 --timeout 1", "sh", "-c", script)
        .succeeded();
    assertThat(tune.best("k")).isEqualTo("good");
    assertThat(tune.column("status"))
        .containsExactlyInAnyOrder("ok", "failed", "failed", "timeout");
    assertThat(tune.column("reason"))
        .contains("exit code 3", "the last line is no number: 'done'", "passed the timeout of 1 s");
    assertThat(tune.column("stderr")).contains("'=oh no");
  }

  @Test
  void aProgramThatNeverWorksStopsTheSearchAndTheFolderCanBeUsedAgain() throws IOException {
    tune.start("--var x=0..1", "./no-such-program", "{x}").failed("cannot start ./no-such-program");
    tune.start("--var x=0..1", "sh", "-c", "echo no module numpy >&2; echo loading; exit 1", "{x}")
        .failed("exit code 1", "no module numpy", "loading");
    assertThat(tune.column("status")).containsOnly("failed").hasSize(30);
    assertThat(tune.start("--var x=0..1 --max-evaluations 5", "echo", "{x}").code()).isZero();
    assertThat(tune.column("status")).containsOnly("ok").hasSize(5);
    tune.start("--var x=0..1", "echo", "{x}").failed("holds a search already");
  }

  @ParameterizedTest
  @CsvSource({
    "--var x=0..1, {y}, {y} is unknown",
    "--var x=1..0, {x}, x=1..0",
    "--var x=0..1 --var x=a..b, {x}, x=a..b",
    "--var x=0..1 --var x=1..2, {x}, given twice",
    "--var value=0..1, {value}, reserved",
    "--var x=0..1 --target 2d, {x}, 2d' is no number",
    "--var x=0..1 --max-seconds 2f, {x}, 2f' is no duration",
    "--var x=0..1 --value loss --time, {x}, only one of",
    "--var x=0..1 --value-pattern (, {x}, Unclosed group",
    "--var x=0..1 --persistent, {x}, started only once",
    "--var x=0..1 --persistent --time, 1, takes no --template",
    "--var x=0..1 --workers 2 --result {here}/out, {x}, one --result file",
    "--var x=0..1 --import nowhere, {x}, nowhere is not a file",
    "--maximize, 1, no variable",
    "--var x=0..1 --workers 0, {x}, --workers is 0",
    "--var x=0..1 --timeout -1, {x}, --timeout is -1",
    "--var x=0..1 --max-evaluations 0, {x}, --max-evaluations is 0",
    "--var x=0..1 --require c<1, {x}, --require c<1",
    "--var x=0..1 --template nowhere, {x}, nowhere is not a file",
    "--vars nowhere, {x}, nowhere is not a file"
  })
  void aBadSpecificationIsOneLineAndLeavesNoFolder(String options, String argument, String cause) {
    tune.start(options, "echo", argument).failed(cause);
    assertThat(tune.folder()).doesNotExist();
  }

  @Test
  void aVariableThatTheProgramNeverGetsIsPointedOut() {
    Tune.Run run = tune.start("--var x=0..1 --var y=0..1 --max-evaluations 1", "echo", "{x}");
    assertThat(run.err().lines())
        .isEqualTo(List.of("snes: warning: the program never gets y: there is no {y}"));
  }
}
