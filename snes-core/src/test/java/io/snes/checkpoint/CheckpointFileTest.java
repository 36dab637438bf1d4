package io.snes.checkpoint;

import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.snes.Backend;
import io.snes.ChildJvm;
import io.snes.Fixtures;
import io.snes.Snes;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class CheckpointFileTest {
  @TempDir Path folder;

  private Path file() {
    return folder.resolve("run.snes");
  }

  private byte[] goodBytes() throws IOException {
    steps(Fixtures.withManySettings().build(), 5, Fixtures::sphere).save(file());
    return Files.readAllBytes(file());
  }

  private void assertRefused(byte[] bytes, String cause) throws IOException {
    Files.write(file(), bytes);
    assertThatIOException()
        .isThrownBy(() -> Snes.resuming(file()))
        .withMessageStartingWith(file().toString())
        .withMessageContaining(cause);
  }

  @Test
  void everyTruncationIsRefused() throws IOException {
    byte[] good = goodBytes();
    for (int length = 0; length < good.length; length++) {
      assertRefused(
          Arrays.copyOf(good, length),
          length == 0 ? "empty" : length < 8 ? "not a snes" : "truncated");
    }
  }

  @Test
  void everyAlteredByteIsRefused() throws IOException {
    byte[] good = goodBytes();
    Random random = new Random(1);
    for (int at = 0; at < good.length; at++) {
      byte[] bad = good.clone();
      bad[at] ^= (byte) (1 << random.nextInt(8));
      assertRefused(bad, at < 24 ? "" : "damaged");
    }
    assertRefused(Arrays.copyOf(good, good.length + 8), "damaged");
  }

  @Test
  void foreignAndNewerFilesAreRefused() throws IOException {
    byte[] newer = goodBytes();
    newer[8] = 4;
    assertRefused(newer, "newer format version 4");
    byte[] foreign = new byte[5000];
    new Random(1).nextBytes(foreign);
    assertRefused(foreign, "not a snes checkpoint");
    assertThatIOException().isThrownBy(() -> Snes.resuming(folder)).withMessageContaining("folder");
  }

  @Test
  void noWordUnderAValidChecksumMakesTheReaderCrashOrAllocate() throws IOException {
    byte[] good = goodBytes();
    long[] words = {
      -1,
      0,
      1,
      3,
      100_000_000,
      Integer.MAX_VALUE,
      Long.MAX_VALUE,
      Long.MIN_VALUE,
      new Random(1).nextLong()
    };
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (int at = 24; at < good.length; at += 8) {
      for (long word : words) {
        ByteBuffer bad =
            ByteBuffer.wrap(good.clone()).order(ByteOrder.LITTLE_ENDIAN).putLong(at, word);
        CRC32C checksum = new CRC32C();
        checksum.update(bad.array(), 24, good.length - 24);
        Files.write(file(), bad.putInt(12, (int) checksum.getValue()).array());
        long before = threads.getCurrentThreadAllocatedBytes();
        try {
          assertThat(Snes.resuming(file())).isNotNull();
        } catch (IOException refusal) {
          assertThat(refusal.getMessage()).containsAnyOf("impossible", "damaged");
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(20_000_000);
      }
    }
  }

  @Test
  void aProcessKilledWhileSavingLeavesTheLastCheckpointWhole() throws Exception {
    // A partial file that outlives the process shows that the kill came in the middle of a save.
    do {
      Process child =
          new ProcessBuilder(ChildJvm.command("-Xmx256m", KeepsSaving.class, file().toString()))
              .redirectErrorStream(true)
              .start();
      try {
        while (!Files.exists(file()) || partialFiles().isEmpty()) {
          assertThat(child.isAlive()).isTrue();
          Thread.sleep(1);
        }
      } finally {
        child.destroyForcibly().waitFor();
      }
      assertThat(Snes.resuming(file()).build().mean()).hasSize(1_000_000);
    } while (partialFiles().isEmpty());
  }

  @Test
  void aFullDiskLeavesTheLastCheckpointWhole() throws Exception {
    byte[] good = goodBytes();
    // The shell's limit on file size fails a write halfway, as a full disk does, and needs no root.
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "ulimit -f 2000 && exec \"$@\"", "sh"));
    command.addAll(ChildJvm.command("-Xmx256m", KeepsSaving.class, file().toString()));

    assertThat(ChildJvm.output(command)).contains("save failed");

    assertThat(file()).hasBinaryContent(good);
    assertThat(partialFiles()).isEmpty();
  }

  @Test
  void savingThroughALinkReplacesItsTarget() throws IOException {
    ones(2).build().save(file());
    Path link = Files.createSymbolicLink(folder.resolve("latest"), file());
    ones(3).build().save(link);
    assertThat(link).isSymbolicLink();
    assertThat(Snes.resuming(file()).build().mean()).hasSize(3);
  }

  @Test
  void savingThroughALinkMakesItsTarget() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("latest"), file().getFileName());
    ones(3).maxGenerations(2).checkpoint(link, Duration.ZERO).build().run(Fixtures::sphere);

    assertThat(link).isSymbolicLink();
    assertThat(Snes.resuming(file()).build().generation()).isEqualTo(2);
  }

  @Test
  void aPathInAZipFileIsRefusedWithTheReason() throws IOException {
    try (FileSystem zip =
        FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
      Path inside = zip.getPath("run.snes");

      assertThatThrownBy(() -> ones(3).build().save(inside))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("default file system");
      assertThatThrownBy(() -> ones(3).checkpoint(inside, Duration.ZERO).build())
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("default file system");
    }
  }

  private List<Path> partialFiles() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(path -> path.toString().endsWith(".partial")).toList();
    }
  }

  static final class KeepsSaving {
    public static void main(String[] args) {
      Snes snes = ones(1_000_000).backend(Backend.SCALAR).build();
      try {
        for (int saves = 0; saves < 1000; saves++) {
          snes.save(Path.of(args[0]));
        }
      } catch (IOException e) {
        System.out.println("save failed: " + e);
      }
    }

    private KeepsSaving() {}
  }
}
