package io.snes.cli.store;

import io.snes.cli.spec.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Finds the program of a run folder that was moved or copied. If the whole project came along, the
 * program is at the same place as before, seen from the run folder. If only the run folder was
 * moved, the program is still where it was.
 */
public final class Relocation {
  private Relocation() {}

  /** Returns the saved program, in the directory that now holds it. */
  public static Program find(Plan saved, Path runFolder) throws IOException {
    Program program = saved.task().program();
    Path before = Path.of(program.directory());
    Path now = runFolder.toRealPath();
    List<Path> candidates = candidates(saved, before, now);
    if (candidates.isEmpty() || candidates.contains(before)) {
      return program;
    }
    for (Path candidate : candidates) {
      if (hasOwnFiles(Fingerprints.of(program.movedTo(candidate)))) {
        return program.movedTo(candidate);
      }
    }
    boolean namesFiles = hasOwnFiles(saved.fingerprints()) || hasOwnFiles(Fingerprints.of(program));
    return !namesFiles && looksLike(candidates.get(0), before, now)
        ? program.movedTo(candidates.get(0))
        : program;
  }

  private static List<Path> candidates(Plan saved, Path before, Path runFolder) {
    if (saved.folder() != null) {
      return List.of(runFolder.resolve(Path.of(saved.folder()).relativize(before)).normalize());
    }
    // Release 0.2.0 did not note the run folder's place, so any folder around it may be the one.
    return Stream.iterate(runFolder.getParent(), Objects::nonNull, Path::getParent).toList();
  }

  /** A command such as "make" names no file. Then a copy is known by having the same entries. */
  private static boolean looksLike(Path candidate, Path before, Path runFolder) throws IOException {
    if (!Files.isDirectory(candidate) || !Files.isDirectory(before)) {
      return Files.isDirectory(candidate);
    }
    try (Stream<Path> entries = Files.list(candidate)) {
      List<Path> others = entries.filter(entry -> !runFolder.startsWith(entry)).toList();
      long shared =
          others.stream()
              .filter(entry -> Files.exists(before.resolve(entry.getFileName())))
              .count();
      return 2 * shared > others.size();
    }
  }

  /**
   * Returns whether any of these files lies within the program's directory, and so moves with it.
   */
  private static boolean hasOwnFiles(Map<String, String> fingerprints) {
    return fingerprints.keySet().stream().anyMatch(file -> !Path.of(file).isAbsolute());
  }
}
