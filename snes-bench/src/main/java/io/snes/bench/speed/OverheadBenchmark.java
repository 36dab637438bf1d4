package io.snes.bench.speed;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import io.snes.Snes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What a search costs besides time per sample: building, allocation and checkpoints. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class OverheadBenchmark {
  @Param("1000")
  public int d;

  private Workload work;
  private Snes snes;
  private double[] x;
  private double[] fitness;
  private Path file;
  private ByteBuffer savedBytes;

  @Setup
  public void saveOnce() throws IOException {
    work = Workload.of(d, 0);
    snes = build();
    x = new double[d];
    fitness = new double[work.size()];
    file = Files.createTempFile("speed", ".snes");
    save();
    savedBytes = ByteBuffer.allocateDirect((int) Files.size(file)).put(Files.readAllBytes(file));
  }

  @TearDown
  public void deleteFile() throws IOException {
    Files.delete(file);
  }

  @Benchmark
  public Snes build() {
    return work.builder().build();
  }

  /** For the allocation profiler, which would count the set-up of {@link GenerationBenchmark}. */
  @Benchmark
  public void generation() {
    AskAndTell.generation(snes, x, fitness);
  }

  @Benchmark
  public void save() throws IOException {
    snes.save(file);
  }

  /** Writes the checkpoint's bytes, ready made, and forces them to the disk as a save does. */
  @Benchmark
  public void writeBytes() throws IOException {
    try (FileChannel channel = FileChannel.open(file, CREATE, WRITE, TRUNCATE_EXISTING)) {
      for (savedBytes.rewind(); savedBytes.hasRemaining(); ) {
        channel.write(savedBytes);
      }
      channel.force(true);
    }
  }
}
