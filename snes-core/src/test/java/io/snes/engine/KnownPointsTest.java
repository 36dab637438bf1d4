package io.snes.engine;

import static io.snes.Fixtures.evaluate;
import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.quadratic;
import static io.snes.Fixtures.stateOf;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.snes.Fixtures;
import io.snes.Objective;
import io.snes.Result;
import io.snes.Routes.Mode;
import io.snes.Snes;
import io.snes.StopReason;
import io.snes.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Points that the user hands in can be the result, and steer the search. */
@Timeout(120)
class KnownPointsTest {
  @TempDir Path folder;

  private static Objective kinked(int d) {
    return x -> IntStream.range(0, d).mapToDouble(i -> (1 + i) * Math.abs(x[i] + 2)).sum();
  }

  private static Snes told(Snes snes, List<double[]> points, Objective f) {
    points.forEach(x -> snes.tell(snes.trialAt(x), f.evaluate(x)));
    return snes;
  }

  @ParameterizedTest
  @EnumSource
  void theCallsOfAnEarlierSearchSaveEvaluationsInAnyOrder(Mode mode) {
    // One gradient solves a quadratic, so no part of that work could be handed on.
    Objective ellipsoid = quadratic("ellipsoid", 12);
    for (Objective f : List.<Objective>of(kinked(12), x -> Math.sqrt(ellipsoid.evaluate(x)))) {
      long alone = 0;
      long helped = 0;
      for (int seed = 0; seed < 3; seed++) {
        long needed = mode.of(ones(12)).seed(seed).target(1e-8).build().run(f).evaluations();
        List<double[]> calls = new ArrayList<>();
        mode.of(ones(12))
            .seed(~seed)
            .maxEvaluations(needed * 6 / 10)
            .build()
            .run(
                x -> {
                  calls.add(x.clone());
                  return f.evaluate(x);
                });
        Collections.shuffle(calls, new Random(seed));
        Result result = told(mode.of(ones(12)).seed(seed).target(1e-8).build(), calls, f).run(f);

        assertThat(result.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
        alone += needed;
        helped += result.evaluations();
      }
      assertThat((double) helped / alone).isLessThan(0.7);
    }
  }

  @ParameterizedTest
  @EnumSource
  void theCallsOfAnEarlierSearchSaveEvaluationsUnderAConstraint(Mode mode) {
    Objective.WithTrial f =
        (x, trial) -> {
          trial.requireAtLeast(Arrays.stream(x).sum(), 20);
          return Fixtures.sphere(x) - 40;
        };
    long alone = 0;
    long helped = 0;
    for (int seed = 0; seed < 8; seed++) {
      Snes.Builder builder = mode.of(Snes.minimizing(filled(10, 3))).seed(seed).target(1e-7);
      long needed = builder.build().run(f).evaluations();
      Snes later = builder.build();
      builder
          .seed(~seed)
          .maxEvaluations(needed * 6 / 10)
          .build()
          .run(
              (x, trial) -> {
                Trial known = later.trialAt(x);
                later.tell(known, f.evaluate(x, known));
                return f.evaluate(x, trial);
              });
      alone += needed;
      helped += later.run(f).evaluations();
    }
    assertThat((double) helped / alone).isLessThan(0.7);
  }

  @ParameterizedTest
  @EnumSource
  void badPointsCostNothing(Mode mode) {
    Random random = new Random(1);
    List<double[]> bad =
        Stream.generate(() -> random.doubles(8, 50, 500).toArray()).limit(200).toList();
    Snes.Builder builder = mode.of(ones(8)).target(1e-8);

    assertThat(told(builder.build(), bad, kinked(8)).run(kinked(8)).evaluations())
        .isEqualTo(builder.build().run(kinked(8)).evaluations());
  }

  @ParameterizedTest
  @EnumSource
  void oneFarPointCannotWreckTheDistribution(Mode mode) {
    Snes snes = mode.of(ones(5)).build();
    snes.tell(snes.trialAt(filled(5, 1e9)), -1);
    steps(snes, 10, kinked(5));

    assertThat(snes.result().point()).containsOnly(1e9);
    assertThat(Arrays.stream(snes.mean())).allMatch(x -> Math.abs(x) < 5);
    assertThat(Arrays.stream(snes.sigma())).allMatch(sigma -> sigma > 1e-3 && sigma < 5);
  }

  @ParameterizedTest
  @EnumSource
  void aGoodStartPaysAtOnce(Mode mode) {
    Objective f = kinked(30);
    double[] start = filled(30, -1.98);
    Snes snes = told(mode.of(Snes.minimizing(start)).seed(1).build(), List.of(start), f);

    assertThat(steps(snes, 1, f).result().point()).isEqualTo(start);
    assertThat(steps(snes, 11, f).result().value()).isLessThan(f.evaluate(start));
  }

  @Test
  void aPointInTheMiddleOfAGenerationLeavesItsCandidatesAndOutlastsASave() throws IOException {
    Snes snes = steps(ones(4).build(), 3, kinked(4));
    double[] values = evaluate(snes.ask(), kinked(4));
    told(snes, List.of(filled(4, -1.9)), kinked(4));
    assertThat(evaluate(snes.ask(), kinked(4))).isEqualTo(values);
    snes.save(folder.resolve("search.snes"));
    Snes resumed = Snes.resuming(folder.resolve("search.snes")).build();
    snes.tell(values);
    resumed.tell(values);

    assertThat(snes.evaluations()).isEqualTo(4L * values.length);
    assertThat(stateOf(steps(resumed, 9, kinked(4)))).isEqualTo(stateOf(steps(snes, 9, kinked(4))));
  }

  @ParameterizedTest
  @EnumSource
  void aBetterPointAtAnyMomentSpoilsNoTellAndIsSearchedFrom(Mode mode) {
    Objective f = x -> Math.min(1 + Fixtures.sphere(x), Fixtures.sphereAround(40).evaluate(x));
    long generations = Fixtures.loop(mode.of(ones(2)).build(), f).generations();
    for (int before = (int) generations; before > 0; before -= 1 + before / 8) {
      Snes snes = steps(mode.of(ones(2)).build(), before - 1, f);
      double[] values = evaluate(snes.ask(), f);
      told(snes, List.of(filled(2, 40.1)), f).tell(values);

      assertThat(Fixtures.loop(snes, f).value()).as("after %s", before).isLessThan(1e-20);
    }
  }

  @Test
  void anInfeasiblePointLosesToAFeasibleOne() {
    Snes snes = ones(2).build();
    for (double x : new double[] {3, 0}) {
      Trial trial = snes.trialAt(filled(2, x));
      trial.requireAtLeast(x, 1);
      snes.tell(trial, x);
    }

    assertThat(snes.result().point()).containsOnly(3);
    assertThat(snes.result().isFeasible()).isTrue();
  }

  @Test
  void aPointThatTheSearchCouldNotHaveIsRefusedWithItsCoordinate() {
    Snes snes = ones(3).bounds(new double[] {1, 0, 0}, new double[] {1, 5, 5}).integers(2).build();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> snes.trialAt(new double[] {2, 1, 1}))
        .withMessageContaining("point[0] is 2.0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> snes.trialAt(new double[] {1, 6, 1}))
        .withMessageContaining("point[1] is 6.0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> snes.trialAt(new double[] {1, 1, 1.5}))
        .withMessageContainingAll("point[2]", "whole");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> snes.trialAt(new double[] {1, Double.NaN, 1}))
        .withMessageContaining("point[1]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> snes.trialAt(new double[2]))
        .withMessageContaining("point.length");
    assertThat(snes.openTrials()).isEmpty();
  }
}
