package io.snes.cli.output;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The folder of one search, locked against other processes while it is open. Each kind of search
 * has a file that defines it, and by which its folder is known.
 */
public final class RunFolder implements Closeable {
  private static final String LOCK = ".lock";

  private final Path path;
  private final FileChannel lock;

  private RunFolder(Path path) throws IOException {
    this.path = path;
    this.lock = FileChannel.open(path.resolve(LOCK), CREATE, WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw new IOException(path + " is in use by another process");
    }
  }

  /** Takes a new or empty folder. The caller then writes the file named {@code definition}. */
  public static RunFolder create(Path path, String definition) throws IOException {
    if (Files.exists(path.resolve(definition))) {
      new RunFolder(path).close(); // A search that is still running is the likelier mistake.
      throw new IOException(path + " holds a search already; resume it, or name a new folder");
    }
    Folders.createEmpty(path);
    return new RunFolder(path);
  }

  /** Takes a folder that has the file named {@code definition}. */
  public static RunFolder open(Path path, String definition) throws IOException {
    if (!Files.exists(path.resolve(definition))) {
      throw new IOException(
          path + " holds no search that this command can resume: it has no " + definition);
    }
    return new RunFolder(path);
  }

  /** Returns whether a process has this folder open. It needs no right to write there. */
  public static boolean isInUse(Path path) throws IOException {
    if (!Files.exists(path.resolve(LOCK))) {
      return false;
    }
    try (FileChannel file = FileChannel.open(path.resolve(LOCK), READ)) {
      return file.tryLock(0, Long.MAX_VALUE, true) == null;
    } catch (OverlappingFileLockException heldByThisJvm) {
      return true;
    }
  }

  /** Returns the folder, as the user named it. */
  public Path path() {
    return path;
  }

  /** Returns the file that holds the library's state. */
  public Path checkpoint() {
    return path.resolve("checkpoint.snes");
  }

  /** Returns the file that holds the chart. */
  public Path chart() {
    return path.resolve("chart.png");
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
