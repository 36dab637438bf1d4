package io.snes.cli.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoldersTest {
  @Test
  void aWriteThatFailsLeavesTheOldFileAndNoOther(@TempDir Path temp) throws IOException {
    Path file = Files.writeString(temp.resolve("best"), "old");
    Folders.Contents diskFull =
        partial -> {
          Files.writeString(partial, "ne");
          throw new IOException("disk full");
        };
    assertThatIOException().isThrownBy(() -> Folders.replace(file, diskFull));
    assertThat(file).hasContent("old");
    assertThat(temp.toFile().list()).containsExactly("best");
  }
}
