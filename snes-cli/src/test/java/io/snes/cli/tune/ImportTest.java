package io.snes.cli.tune;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120) // only against hanging
class ImportTest {
  private static final String VARIABLES = "--var x=0..1 --var k=true,=b --max-evaluations 1 ";

  @TempDir Path temp;
  private Tune tune;

  @BeforeEach
  void nameTheFolder() {
    tune = new Tune(temp.resolve("run"));
  }

  private Tune.Run importing(String text) throws IOException {
    Path file = Files.writeString(temp.resolve("earlier.csv"), text);
    return tune.start(VARIABLES + "--import " + file, "sh", "-c", "echo 9", "{x}", "{k}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x,k,value\n0.5,true,2\n0.25,=b,1.125\n7,true,0\n0.1,true,\n",
        """
        \uFEFFLast week\r
        \r
        Value;X;K;Who\r
        2;0,5;TRUE;me\r
        1,125;0,25;'=b;\r
        0;7;TRUE\r
        ;0,1;TRUE\r
        Total\r
        """,
        """
        ,number,value,params_k,params_x,state
        0,0,2.0,True,0.5,COMPLETE
        1,1,1.125,=b,0.25,COMPLETE
        2,2,0.0,True,7.0,COMPLETE
        3,3,0.5,True,0.1,PRUNED
        """
      })
  void everyWayOfSavingResultsGivesTheSameSearch(String text) throws IOException {
    assertThat(importing(text).succeeded())
        .contains(
            "2 results from",
            "1 more are outside the variables, such as x='7'",
            "1 rows have no value",
            "1.125 (imported)");
    assertThat(tune.rows("x", "k", "value")).hasSize(4).startsWith("0.5 true 2", "0.25 '=b 1.125");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "x,value/0.5,1# no column 'k'",
        "x,k,loss/0.5,true,1# no column 'value'",
        "x,k,value/0.5,true,1/0.6,true,12 ms# line 3: the value is '12 ms'",
        "x,k,value/0,5,true,1# line 2: '1' is under no title",
        "x,k,value/0.5,true,\"1,234\"# can be read in two ways",
        "0.5,true,1# expected a header"
      })
  void aFileThatIsUnclearIsRefusedAndLeavesNoFolder(String lines, String cause) throws IOException {
    importing(lines.replace('/', '\n')).failed(cause);
    assertThat(tune.folder()).doesNotExist();
  }

  @Test
  void ourOwnResultsAreNeitherCalledAgainNorImportedTwice() throws IOException {
    String options = "--var n=1..9:int --var k=a,@b --require c>=3 ";
    String[] program = {"sh", "-c", "[ {n} != 5 ] && echo {n} c={n}", "{k}"};
    Tune first = new Tune(temp.resolve("first"));
    first.start(options + "--max-evaluations 11", program).succeeded();
    assertThat(tune.start(options + "--import " + first.csv(), program).succeeded())
        .contains("11 results from", "7 calls", "EXHAUSTED");
    assertThat(tune.resume("--import", first.csv().toString()).succeeded())
        .contains("11 were known");
    assertThat(tune.rows("n", "k")).hasSize(18).doesNotHaveDuplicates();
    assertThat(tune.bestValue()).isEqualTo(3);
  }
}
