package io.snes.checkpoint;

import static io.snes.Fixtures.sphere;
import static io.snes.Fixtures.stateOf;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.snes.Fixtures;
import io.snes.Objective;
import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Release 0.1.0 wrote these files. They must open in every release, so never write them anew. */
class Format1Test {
  @TempDir Path folder;

  private Path copyOf(String name) throws IOException {
    Path file = folder.resolve(name + ".snes");
    try (InputStream in = getClass().getResourceAsStream("format-1/" + name + ".snes")) {
      Files.copy(in, file);
    }
    return file;
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "format-1/saved.csv", numLinesToSkip = 2)
  void opensWholeAndReachesItsTarget(
      String name,
      long seed,
      long generations,
      long evaluations,
      int size,
      double value,
      String best,
      String mean,
      String sigma)
      throws IOException {
    Path file = copyOf(name);
    Snes snes = Snes.resuming(file).checkpoint(file, Duration.ofDays(1)).build();

    Result saved = snes.result();
    assertThat(saved.seed()).isEqualTo(seed);
    assertThat(saved.generations()).isEqualTo(generations);
    assertThat(saved.evaluations()).isEqualTo(evaluations);
    assertThat(saved.value()).isEqualTo(value);
    assertThat(saved.point()).isEqualTo(numbers(best));
    assertThat(snes.mean()).containsExactly(numbers(mean), within(1e-15)); // It is folded.
    assertThat(snes.sigma()).isEqualTo(numbers(sigma));
    assertThat(snes.ask().size()).isEqualTo(size);

    Objective f = name.startsWith("maximising") ? x -> -sphere(x) : Fixtures::sphere;
    assertThat(snes.run(f).stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    assertThat(stateOf(Snes.resuming(file).build())).isEqualTo(stateOf(snes));
  }

  /** Each array of the old file, the path and the settings included, is in the new one. */
  @ParameterizedTest
  @ValueSource(strings = {"accelerated-bounds", "maximising-utilities", "many-settings"})
  void noWordIsLostInTheMigration(String name) throws IOException {
    Path file = copyOf(name);
    long[] all = words(file);
    long[] before = Arrays.copyOf(all, all.length - 11); // The stop rules start afresh.
    Snes.resuming(file).build().save(file);
    assertThat(words(file)).contains(Arrays.stream(before).filter(word -> word != 0).toArray());
  }

  private static long[] words(Path file) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
    return IntStream.range(3, bytes.limit() / 8).mapToLong(i -> bytes.getLong(8 * i)).toArray();
  }

  @Test
  void valuesOfTheOldStreamsCandidatesAreRefused() throws IOException {
    Path file = copyOf("asked");
    Snes.resuming(file).build().save(file); // The refusal outlasts a save in the new format.
    Snes snes = Snes.resuming(file).build();

    assertThatIllegalStateException()
        .isThrownBy(() -> snes.tell(new double[6]))
        .withMessageContainingAll("0.1.0", "other candidates", "ask again");

    assertThat(steps(snes, 1, Fixtures::sphere).generation()).isEqualTo(11);
  }

  @Test
  void limitsAndRestartsGoOn() throws IOException {
    Result result = Snes.resuming(copyOf("many-settings")).build().run(Fixtures::rastrigin);
    assertThat(result.evaluations()).isLessThanOrEqualTo(9000);
    assertThat(Arrays.stream(result.point())).allMatch(x -> x >= 0.25 && x <= 6);
    assertThat(result.value()).isEqualTo(Fixtures.rastrigin(result.point())).isLessThan(10);
  }

  private static double[] numbers(String list) {
    return Arrays.stream(list.split(" ")).mapToDouble(Double::parseDouble).toArray();
  }
}
