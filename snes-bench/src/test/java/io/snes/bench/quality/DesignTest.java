package io.snes.bench.quality;

import static org.assertj.core.api.Assertions.assertThat;

import io.snes.bench.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DesignTest {
  @Test
  void theCommandMeasuresAnExampleWithATrial(@TempDir Path temp) throws IOException {
    String out = Cli.run("quality examples --problem vessel --seeds 3 -o", temp).succeeded();
    List<String> table = Files.readAllLines(temp.resolve("examples-with-trials.md"));
    assertThat(table).hasSize(3);
    assertThat(table.get(2))
        .matches("\\| pressure-vessel \\| 4 \\| [\\d,]+ evaluations \\(3/3\\) \\|");
    assertThat(out).contains(table);
  }
}
