package io.snes.cli.search;

import static io.snes.cli.search.Simulation.number;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.cli.spec.Setting;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
  private static List<String> variables(int count, IntFunction<String> values) {
    return IntStream.range(0, count).mapToObj(i -> "x" + i + "=" + values.apply(i)).toList();
  }

  /** The sum of each variable's distance from one number, to a power. */
  private static ToDoubleFunction<Setting> distanceFrom(double optimum, double power) {
    return setting ->
        IntStream.range(0, setting.variables().size())
            .mapToDouble(i -> Math.pow(Math.abs(number(setting, "x" + i) - optimum), power))
            .sum();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void theOrderOfChoicesChangesNothing(int seed) {
    Simulation rising = Simulation.of(variables(12, i -> "0,1"), seed, 30, distanceFrom(1, 1));
    Simulation falling = Simulation.of(variables(12, i -> "1,0"), seed, 30, distanceFrom(1, 1));
    assertThat(rising).isEqualTo(falling);
    assertThat(rising.best(30)).isLessThanOrEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void thirtyCallsComeNearAnOptimumFarFromTheMiddle(int seed) {
    Simulation search = Simulation.of(variables(5, i -> "0..1"), seed, 30, distanceFrom(0.85, 2));
    assertThat(search.best(30)).isLessThan(0.04);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void aRangeWhoseMiddleFailsIsSearchedWhereItWorks(int seed) {
    ToDoubleFunction<Setting> steps =
        setting -> number(setting, "dt") > 0.002 ? Double.NaN : 1 / number(setting, "dt");
    assertThat(Simulation.of(List.of("dt=1e-4..10:log"), seed, 100, steps).best(100))
        .isBetween(500.0, 550.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ":sigma=0.005"})
  void aGoodStartPaysSoon(String sigma) {
    List<String> variables = variables(30, i -> "0..1:start=" + (i % 2 == 0 ? 0.31 : 0.29) + sigma);
    Simulation search = Simulation.of(variables, 1, 80, distanceFrom(0.3, 2));
    assertThat(search.best(80)).isLessThan(search.best(1));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aSearchThatGoesOnFromEarlierCallsBeatsANewOne(int seed) {
    ToDoubleFunction<Setting> function = distanceFrom(0.3, 1);
    List<String> wider = variables(8, i -> "-1..1");
    Simulation earlier = Simulation.of(variables(8, i -> "0..1"), seed, 200, function);
    double goneOn = earlier.resume(wider, seed, 350, function).best(350);
    assertThat(goneOn).isLessThan(earlier.best(200));
    assertThat(goneOn).isLessThan(Simulation.of(wider, seed, 150, function).best(150) / 2);
  }
}
