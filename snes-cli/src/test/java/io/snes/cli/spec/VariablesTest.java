package io.snes.cli.spec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VariablesTest {
  private static final String TABLE =
      """
      name,min,max,type,start,choices
      rate,1e-5,0.1,log,0.001,
      layers,-1,8,int,,
      kind,,,,sgd,"adam,sgd"
      """;
  private static final List<Variable> EXPECTED =
      List.of(
          new Variable("rate", 1e-5, 0.1, true, false, List.of(), 0.001, null, null),
          new Variable("layers", -1, 8, false, true, List.of(), null, null, null),
          new Variable("kind", 0, 1, false, true, List.of("adam", "sgd"), 1.0, null, null));

  @TempDir Path temp;

  @ParameterizedTest
  @ValueSource(
      strings = {
        TABLE,
        """
        \uFEFFMy variables\r
        \r
         Name ;MIN;Max;Type;Start;Choices;Note\r
        rate;1,00E-05;0,1;LOG;0,001;;per step\r
        ;;;;;;\r
        layers;\u22121;8,0;integer\r
        kind;;;;sgd;adam, sgd;\r
        """,
        """
        ,Parameter Name,Minimum,Maximum,type,log,default,values
        0,rate,1e-05,0.1,double,True,0.001,
        1,layers,-1.0,8.0,int64,False,,
        2,kind,,,categorical,False,sgd,"['adam', 'sgd']"
        ,Total,-0.99999,8.1,,,,
        """,
        "choices\tstart\tname\tlow\thigh\tscale\n\t.001\trate\t0.00001\t0.1\tlog\n"
            + "\t\tlayers\t-1\t+8\tint\nadam|sgd\tsgd\tkind",
        """
        # mine
        rate = 1e-5 .. .1:start=1e-3:log

        layers=-1..8:int
        kind=adam, sgd:start=sgd # new\
        """
      })
  void everyWayOfWritingThemGivesTheSameVariables(String text) throws IOException {
    assertThat(read(text)).isEqualTo(EXPECTED);
  }

  @Test
  void textIsUnicodeOrRefused() throws IOException {
    assertThat(VariableFile.read(Files.writeString(temp.resolve("wide"), TABLE, UTF_16)))
        .isEqualTo(EXPECTED);
    Path legacy = Files.writeString(temp.resolve("legacy"), "size=groß,klein", ISO_8859_1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> VariableFile.read(legacy))
        .withMessageContaining("UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "name;min;max/x;1;1,000# line 2: variable x: '1,000' can be read in two ways",
        "title/name;min;max//x;1;1.000# line 4: variable x: '1.000'",
        "name,min,max/x,0,5,1,5# line 2: '1' is under no title",
        "name,min,max,weight/x,0,5,1# the column 'weight'",
        "x,0,1/name,min,max/y,0,1# line 1: a variable stands above the header",
        "x=0..1/name,min,max/y,0,1# line 1: a variable stands above the header",
        "name,min,max/x,0,1/y,0,1/Total,0,5# line 4: 'Total' looks like a row of sums",
        "name,min,max,log/x,1,5,maybe# 'maybe' must be yes or no",
        "name,min,max,type/x,0,5,lg# the type is 'lg'",
        "name,min,max/x,0,5%# the upper end is '5%'",
        "x,0,1# line 1: expected a header"
      })
  void aFileThatIsUnclearIsRefusedByLine(String lines, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(lines.replace('/', '\n')))
        .withMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "x# expected NAME=",
        "x=1-5# write a range as x=1..5",
        "x=0:1:0.1# write a range as x=0..1",
        "x=[0,1]# write a range as x=0..1, or choices as x=0,1",
        "x=uniform(0,1)# write a range as x=0..1",
        "x=loguniform(1e-5, 1)# write a range as x=1e-5..1:log",
        "x=1,2,...,10# write a range as x=1..10 with :int",
        "x={a, b}# write choices as x=a,b",
        "x=a|b# write choices as x=a,b",
        "x=f(1,2),g(3,4)# double quotes",
        "x=# expected a range",
        "x=0..1d# must be a number",
        "x=0..1:step=2# longer than the range",
        "x=0..1:step=0.3:start=0.5# between two steps",
        "x=1..9:log:step=2# takes no step",
        "x=0..1:sigma=0# above 0",
        "x=5..1# below the upper",
        "x=0..1:log# above 0",
        "x=0.5..3:int# whole ends",
        "x=0..1:lg# the options are",
        "x=0..1:start=2# outside the range",
        "x=0,5..1,5# must be a number",
        "x=0..1,5# must be a number",
        "x=1...5# two dots",
        "x=0..inf# must be a number",
        "x=1,2,4:int# need a range",
        "x=a,b,a# listed twice",
        "x=a,b:start=c# none of the choices",
        "my x=0..1# must be a letter"
      })
  void aBadVariableIsRefusedByName(String text, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> VariableSyntax.parse(text))
        .withMessageContainingAll(text, cause);
  }

  @Test
  void choicesMayHoldAnything() {
    assertThat(VariableSyntax.parse("k=../a,../b,\"x,y\",say \"hi\"; ls,a=b").choices())
        .containsExactly("../a", "../b", "x,y", "say \"hi\"; ls", "a=b");
  }

  @ParameterizedTest
  @CsvSource({
    "3, 3",
    "-0.0, 0",
    "1e7, 10000000",
    "-1.5e-7, -0.00000015",
    "0.1, 0.1",
    "2e23, 200000000000000000000000"
  })
  void numbersArePassedPlainly(double number, String text) {
    assertThat(Numbers.plain(number)).isEqualTo(text);
  }

  @Test
  void aVariableMayBeFixedSteppedOrEmpty() throws IOException {
    assertThat(VariableSyntax.parse("x=\"1-5\"").choices()).containsExactly("1-5");
    assertThat(VariableSyntax.parse("x=,--fast:start=").startText()).contains("");
    Variable stepped = VariableSyntax.parse("x=0..0.75:step=0.1");
    assertThat(stepped.size()).isEqualTo(8);
    assertThat(stepped.text(stepped.valueAt(3))).isEqualTo("0.3");
    assertThat(stepped.valueOf("0.30000000000000004")).hasValue(0.3);
    assertThat(stepped.valueOf("0.35")).isEmpty();
    assertThat(read("name,min,max,step,default\nx,0,0.75,0.1,\ntotal,2,2,,\nz,,,,3"))
        .containsExactly(stepped, VariableSyntax.parse("total=2"), VariableSyntax.parse("z=3"));
  }

  @ParameterizedTest
  @CsvSource({"90, 90", "1e3, 1000", "500ms, 0.5", "10m, 600", "1h 30min, 5400", "2d, 172800"})
  void durationsAreReadAsPeopleWriteThem(String text, double seconds) {
    assertThat(new Durations().convert(text)).isEqualTo(seconds);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,250.5", "1.250,5", "1 250,5", "1250,500"})
  void digitsMayBeGroupedWhereThatIsClear(String upper) throws IOException {
    assertThat(read("name;min;max\nx;0;" + upper).get(0).upper()).isEqualTo(1250.5);
  }

  private List<Variable> read(String text) throws IOException {
    return VariableFile.read(Files.writeString(temp.resolve("vars.csv"), text));
  }
}
