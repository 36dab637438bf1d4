package io.snes;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.stateOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random mixes of all features keep to the budget, tell the truth, and resume exactly. */
class CombinationTest {
  private static final List<DoubleUnaryOperator> SHAPES =
      List.of(
          u -> u * u,
          Math::abs,
          u -> Math.floor(u * u),
          u -> u * u + 3 - 3 * StrictMath.cos(6 * u));

  private static final List<Consumer<Snes.Builder>> MODES =
      List.of(Snes.Builder::classic, Snes.Builder::accelerated, Snes.Builder::correlated);

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, 100);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomSearchKeepsEveryPromise(int seed) throws IOException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    int d = 1 + random.nextInt(6);
    long budget = 20L + random.nextInt(6000);
    Snes.Builder builder = Snes.minimizing(filled(d, 3)).seed(seed).maxEvaluations(budget);
    MODES.get(random.nextInt(3)).accept(builder);
    List<Runnable> options =
        List.of(
            () -> builder.integers(0),
            () -> builder.logScale(d - 1),
            () -> builder.bounds(filled(d, 0.5), filled(d, 9)),
            () -> builder.populationSize(2 + random.nextInt(30)),
            () -> builder.restarts(3),
            () -> builder.target(0.3),
            builder::noisy);
    options.stream().filter(option -> random.nextInt(4) == 0).forEach(Runnable::run);
    DoubleUnaryOperator shape = SHAPES.get(random.nextInt(4));
    boolean constrained = random.nextInt(3) == 0;
    boolean noisy = random.nextInt(4) == 0;
    int ownNoise = random.nextInt(2);
    AtomicLong calls = new AtomicLong();
    Objective.WithTrial f =
        (x, trial) -> {
          calls.incrementAndGet();
          if (constrained) {
            trial.requireAtLeast(x[0], 1.2);
          }
          double noise =
              noisy
                  ? new SplittableRandom(trial.seed() + (long) ownNoise * trial.index())
                      .nextGaussian()
                  : 0;
          return Arrays.stream(x).map(v -> shape.applyAsDouble(v - 1)).sum() + 0.1 * noise;
        };

    Snes whole = builder.build();
    Result result = whole.run(f);

    assertThat(result.evaluations()).isEqualTo(calls.get()).isLessThanOrEqualTo(budget);
    assertThat(whole.stopReason()).contains(result.stopReason());
    assertThat(constrained && result.isFeasible() && result.point()[0] < 1.2).isFalse();
    assertThat(noisy && result.stopReason() == StopReason.CONVERGED).isFalse();

    long pause = random.nextLong(Math.max(1, result.generations()));
    Snes half = builder.listener(p -> p.generation() != pause).build();
    half.run(f);
    half.save(folder.resolve("run.snes"));
    Snes resumed = Snes.resuming(folder.resolve("run.snes")).threads(2).build();
    resumed.run(f);
    assertThat(stateOf(resumed)).isEqualTo(stateOf(whole));
  }
}
