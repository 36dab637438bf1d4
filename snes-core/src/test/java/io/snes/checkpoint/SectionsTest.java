package io.snes.checkpoint;

import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphereAround;
import static io.snes.Fixtures.stateOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.snes.Objective;
import io.snes.Result;
import io.snes.Routes.Mode;
import io.snes.Snes;
import io.snes.StopReason;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A later release may know other sections than this one. */
class SectionsTest {
  private static final Section FIRST = new Section("first", 1);
  private static final Section SECOND = new Section("second", 1);

  @TempDir Path folder;

  private Path save(SectionWriter.Body body) throws IOException {
    Path file = folder.resolve("sections.snes");
    CheckpointFile.save(file, 1, 0, body, target -> true);
    return file;
  }

  @Test
  void sectionsAreReadInAnyOrderAndOthersPassedOver() throws IOException {
    double[] large = new Random(1).doubles(20_000).toArray();
    Path file =
        save(
            sections -> {
              sections.write(FIRST, out -> out.reals(large));
              sections.write(new Section("unknown", 1), out -> out.reals(large));
              sections.write(SECOND, out -> out.integer(7));
            });

    List<Object> read =
        Envelope.read(
                file,
                sections ->
                    List.<Object>of(
                        sections.read(SECOND, Input::integer),
                        sections.read(FIRST, in -> in.reals("large"))))
            .value();
    assertThat(read).containsExactly(7L, large);
  }

  @Test
  void anotherVersionOfASectionIsNotKnown() throws IOException {
    Path file = save(sections -> sections.write(new Section("first", 2), out -> out.integer(7)));

    assertThat(Envelope.read(file, sections -> sections.readIfKnown(FIRST, Input::integer)).value())
        .isEmpty();
    assertThatIOException()
        .isThrownBy(() -> Envelope.read(file, sections -> sections.read(FIRST, Input::integer)))
        .withMessageContaining("the section first is missing");
  }

  /** Raises the version of every section that only a heuristic owns, as a later release might. */
  private static void outdateHeuristics(Path file) throws IOException {
    Set<String> kept =
        Set.of(
            "settings",
            "limits",
            "counts",
            "gaussian",
            "strategy",
            "best",
            "start",
            "report",
            "ending",
            "pending");
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
    for (int at = 40; at < bytes.limit(); at += 24 + (int) bytes.getLong(at + 16)) {
      if (!kept.contains(new String(bytes.array(), at, 8, StandardCharsets.US_ASCII).trim())) {
        bytes.putLong(at + 8, 99);
      }
    }
    CRC32C checksum = new CRC32C();
    checksum.update(bytes.array(), 24, bytes.limit() - 24);
    Files.write(file, bytes.putInt(12, (int) checksum.getValue()).array());
  }

  @ParameterizedTest
  @EnumSource
  void aSearchGoesOnWithoutTheStateOfItsHeuristics(Mode mode) throws IOException {
    Path file = folder.resolve("search.snes");
    Objective f = sphereAround(2);
    long generations = mode.of(ones(3)).build().run(f).generations();
    for (long pause = 1; pause <= generations; pause += 1 + generations / 12) {
      Snes snes = mode.of(ones(3)).maxGenerations(pause).build();
      snes.run(f);
      snes.save(file);
      outdateHeuristics(file);

      assertThat(stateOf(Snes.resuming(file).build())).isEqualTo(stateOf(snes));
      Result result = Snes.resuming(file).maxGenerations(10_000).build().run(f);
      assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
      assertThat(result.value()).isLessThan(1e-20);
    }
  }
}
