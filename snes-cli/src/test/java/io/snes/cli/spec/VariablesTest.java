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
          new Variable("rate", 1e-5, 0.1, true, false, List.of(), 0.001),
          new Variable("layers", -1, 8, false, true, List.of(), null),
          new Variable("kind", 0, 1, false, true, List.of("adam", "sgd"), 1.0));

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
        "choices\tstart\tname\tlow\thigh\tscale\n\t.001\trate\t0.00001\t0.1\tlog\n"
            + "\t\tlayers\t-1\t+8\tint\nadam|sgd\tsgd\tkind",
        "# mine\nrate = 1e-5 .. .1:start=1e-3:log\n\nlayers=-1..8:int\nkind=adam, sgd:start=sgd # new"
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
        "name,min,max,step/x,0,5,1# the column 'step'",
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
        "x=1-5# expected a range",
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
        "x=a,,b# is empty",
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
  @CsvSource({"3, 3", "-0.0, 0", "1e7, 10000000", "-1.5e-7, -0.00000015", "0.1, 0.1"})
  void numbersArePassedPlainly(double number, String text) {
    assertThat(Numbers.plain(number)).isEqualTo(text);
  }

  private List<Variable> read(String text) throws IOException {
    return VariableFile.read(Files.writeString(temp.resolve("vars.csv"), text));
  }
}
