package io.snes.cli.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.snes.cli.output.Charts;
import io.snes.cli.process.Outcome;
import io.snes.cli.spec.Program;
import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.ValueLocation;
import io.snes.cli.spec.Variable;
import io.snes.cli.spec.VariableSyntax;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;

class TuneChartTest {
  @Test
  void anOutlierAndAnExactZeroAreOffTheScale() {
    assertThat(ValueWindow.of(new double[] {2, 1e200, 1, 1e-6, 0}, false))
        .isEqualTo(new ValueWindow(1e-6, 20));
    assertThat(ValueWindow.of(new double[] {-1e200, 1, 2, 2, 3}, true))
        .isEqualTo(new ValueWindow(-17, 3));
    assertThat(ValueWindow.of(new double[] {3, 0, 1}, false)).isEqualTo(new ValueWindow(0, 3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x=0..1|0|0",
        "x=1e-300..1e300:log|1e-320|1e308",
        "x=-1e300..1e300|-1e308|1e308",
        "x=1000..1000.000000001|1000|1000.0000000000001",
        "x=0..1e-200|-1e-300|1e-300",
        "x=a very long name,a very long name too|1e15|1.000000000000001e15"
      })
  void anyRangeOfValuesIsDrawn(String variable, double first, double second, @TempDir Path temp) {
    Charts.save(temp.resolve("chart.png"), () -> panels(variable, second, first, Double.NaN));
    assertThat(temp.resolve("chart.png")).isNotEmptyFile();
  }

  @Test
  void aFailedCallIsMarkedAtItsSettingAndAtTheWorstValue() {
    XYSeries failed = panels("x=0..1", 3, Double.NaN, 5).get(1).getSeriesMap().get("failed");
    assertThat(failed.getXData()).containsExactly(1);
    assertThat(failed.getYData()).containsExactly(5);
  }

  /** The first call is at the lower end, and the others at the upper. NaN stands for a failure. */
  private static List<XYChart> panels(String definition, double... values) {
    Variable x = VariableSyntax.parse(definition);
    Program program = new Program(List.of("true"), List.of(), List.of(), ".", false);
    Task task = new Task(List.of(x), List.of(), program, ValueLocation.LAST_LINE, false, false, 0);
    List<Call> calls = new ArrayList<>();
    for (double value : values) {
      Setting setting = new Setting(Map.of("x", x.text(calls.isEmpty() ? x.lower() : x.upper())));
      Outcome.Kind kind = Double.isNaN(value) ? Outcome.Kind.FAILED : Outcome.Kind.OK;
      Outcome outcome = new Outcome(kind, value, Map.of(), 0, "", "", "");
      Request request = Request.exact(task, setting);
      calls.add(new Call(calls.size() + 1, request, outcome, 0, Call.Origin.RUN));
    }
    return new TuneChart(task, calls).panels();
  }
}
