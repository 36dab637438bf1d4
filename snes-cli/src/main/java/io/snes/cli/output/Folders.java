package io.snes.cli.output;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;

/** Output folders. A command writes only into one that was empty, so it destroys nothing. */
public final class Folders {
  private Folders() {}

  /** Creates the folder, or accepts an empty one that can be written. */
  public static void createEmpty(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      try {
        Files.createDirectories(folder);
      } catch (IOException e) {
        throw new IOException("cannot create the folder " + folder + ": " + e, e);
      }
    }
    if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new IOException(folder + " is not a folder that can be written; name a new one");
    }
    try (Stream<Path> entries = Files.list(folder)) {
      if (entries.findAny().isPresent()) {
        throw new IOException(folder + " is not empty; name a new folder");
      }
    }
  }

  /** Returns this path if nothing is there; or else the first free one of name-2, name-3 and on. */
  public static Path unused(Path wanted) {
    String name = wanted.getFileName().toString();
    Path path = wanted;
    for (int n = 2; Files.exists(path); n++) {
      path = wanted.resolveSibling(name.replaceFirst("(\\.\\w+)?$", "-" + n + "$1"));
    }
    return path;
  }

  /** Replaces a file whole or not at all. */
  public static void replace(Path file, Contents contents) throws IOException {
    Path partial = file.resolveSibling(file.getFileName() + ".partial");
    try {
      contents.writeTo(partial);
      // Or else a power cut could keep the new name and lose the bytes.
      try (FileChannel written = FileChannel.open(partial, StandardOpenOption.WRITE)) {
        written.force(true);
      }
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** What a file is to hold. */
  public interface Contents {
    /** Writes it all to this file. */
    void writeTo(Path file) throws IOException;
  }
}
