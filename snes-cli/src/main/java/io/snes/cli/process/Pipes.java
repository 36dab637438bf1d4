package io.snes.cli.process;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * Starts processes with their output in named pipes. The JDK closes its own pipes as soon as a
 * process exits, and so loses what a child such as {@code tee} has yet to pass on. A named pipe
 * ends only when all who write to it have gone. Where there is no {@code mkfifo}, the JDK's pipes
 * have to do. Thread-safe.
 */
final class Pipes implements AutoCloseable {
  /** A process and its output. Run {@code release} once both streams were read to their ends. */
  record Started(Process process, InputStream output, InputStream errors, Runnable release) {}

  private final Queue<Path> all = new ConcurrentLinkedQueue<>();

  /** Folders with two pipes each, to which no process writes any more. */
  private final Queue<Path> free = new ConcurrentLinkedQueue<>();

  private volatile boolean available = true;

  Started start(ProcessBuilder builder) throws IOException, InterruptedException {
    Path pair = available ? takePair() : null;
    if (pair == null) {
      Process process = builder.start();
      return new Started(process, process.getInputStream(), process.getErrorStream(), () -> {});
    }
    File out = pair.resolve("out").toFile();
    File err = pair.resolve("err").toFile();
    // Opening one end of a pipe waits for the other, unless someone holds both ends.
    try (var unusedOut = new RandomAccessFile(out, "rw");
        var unusedErr = new RandomAccessFile(err, "rw")) {
      Process process = builder.redirectOutput(out).redirectError(err).start();
      return new Started(
          process, new FileInputStream(out), new FileInputStream(err), () -> free.add(pair));
    }
  }

  private @Nullable Path takePair() throws InterruptedException {
    Path pair = free.poll();
    // In a search of weeks, the system may have tidied its temporary files away.
    if (pair != null && Files.exists(pair.resolve("out")) && Files.exists(pair.resolve("err"))) {
      return pair;
    }
    try {
      Path fresh = Files.createTempDirectory("snes-pipes");
      all.add(fresh);
      Process mkfifo = new ProcessBuilder("mkfifo", "out", "err").directory(fresh.toFile()).start();
      if (mkfifo.waitFor() == 0) {
        return fresh;
      }
    } catch (IOException notPosix) {
      // There is no mkfifo, or no place for temporary files.
    }
    available = false;
    return null;
  }

  @Override
  public void close() {
    for (Path pair : all) {
      try {
        PathUtils.deleteDirectory(pair);
      } catch (IOException tidiedAway) {
        // Two empty temporary files are not worth an error.
      }
    }
  }
}
