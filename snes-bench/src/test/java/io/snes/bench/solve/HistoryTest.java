package io.snes.bench.solve;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryTest {
  private static HistoryRow at(long generation, double best) {
    return new HistoryRow(generation, 10 * generation, 0, best, 1e-300, 1, Duration.ofMillis(1234));
  }

  @Test
  void aLongSearchKeepsItsStartItsEndAndFewRows() {
    long last = (1 << 22) + 1;
    History history = new History();
    LongStream.rangeClosed(1, last).forEach(generation -> history.add(at(generation, 1)));
    List<Long> kept = history.rows().stream().map(HistoryRow::generation).toList();
    assertThat(kept).hasSize(4096 + 10 * 2048 + 1).isSorted().endsWith(last);
    assertThat(kept.get(4095)).isEqualTo(4096);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -1, 1e-320, 1e300, Double.NaN, Double.POSITIVE_INFINITY})
  void anyFitnessIsStoredAndDrawn(double best, @TempDir Path temp) throws IOException {
    List<HistoryRow> rows = List.of(at(1, 5), at(2, best));
    HistoryCsv.write(rows, temp.resolve("csv"));
    assertThat(HistoryCsv.read(temp.resolve("csv"))).isEqualTo(rows);
    ConvergenceChart.write("title", rows, temp.resolve("png"));
    assertThat(ImageIO.read(temp.resolve("png").toFile())).isNotNull();
  }
}
