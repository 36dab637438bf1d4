package io.snes.bench.solve;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.snes.Snes;
import io.snes.bench.output.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;

/** The files of one search. Kept together, they cannot be mixed up with another search's. */
final class RunFolder implements Closeable {
  private static final String PROBLEM = "problem.properties";
  private static final String HISTORY = "history.csv";

  private final Path path;
  private final FileChannel lock;

  private RunFolder(Path path) throws IOException {
    this.path = path;
    this.lock = FileChannel.open(path.resolve(".lock"), CREATE, WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw new IOException(path + " is in use by another process");
    }
  }

  static RunFolder create(Path path, ProblemId problem) throws IOException {
    if (holdsSearch(path)) {
      throw new IOException(path + " holds a search already; resume it, or name a new folder");
    }
    Folders.createEmpty(path);
    problem.write(path.resolve(PROBLEM));
    return new RunFolder(path);
  }

  static RunFolder open(Path path) throws IOException {
    if (!holdsSearch(path)) {
      throw new IOException(path + " is not a folder saved by solve: it has no " + PROBLEM);
    }
    return new RunFolder(path);
  }

  private static boolean holdsSearch(Path path) {
    return Files.exists(path.resolve(PROBLEM));
  }

  ProblemId problem() throws IOException {
    return ProblemId.read(path.resolve(PROBLEM));
  }

  Path checkpoint() {
    return path.resolve("checkpoint.snes");
  }

  History history() throws IOException {
    Path file = path.resolve(HISTORY);
    return Files.exists(file) ? new History(HistoryCsv.read(file)) : new History();
  }

  /** Saves the history first: resuming can drop rows that are ahead, but cannot fill a gap. */
  void save(Snes snes, History history, ProblemId problem) throws IOException {
    replace(HISTORY, file -> HistoryCsv.write(history.rows(), file));
    snes.save(checkpoint());
    replace("chart.png", file -> ConvergenceChart.write(problem.toString(), history.rows(), file));
  }

  void saveBest(double[] point) throws IOException {
    Iterable<String> lines = () -> Arrays.stream(point).mapToObj(Double::toString).iterator();
    replace("best.txt", file -> Files.write(file, lines));
  }

  /** Replaces a file whole or not at all. */
  private void replace(String name, Contents contents) throws IOException {
    Path partial = path.resolve(name + ".partial");
    try {
      contents.writeTo(partial);
      // Or else a power cut could keep the new name and lose the bytes.
      try (FileChannel written = FileChannel.open(partial, WRITE)) {
        written.force(true);
      }
      Files.move(partial, path.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  @Override
  public String toString() {
    return path.toString();
  }

  private interface Contents {
    void writeTo(Path file) throws IOException;
  }
}
