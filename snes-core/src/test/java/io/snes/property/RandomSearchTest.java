package io.snes.property;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A quick share of the random problems. {@link RandomSearch} runs any range of them. */
class RandomSearchTest {
  static LongStream seeds() {
    return LongStream.range(0, 120);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void keepsEveryPromise(long seed, @TempDir Path folder) {
    assertThat(RandomSearch.failureOf(seed, folder.resolve("search.snes"))).isEmpty();
  }
}
