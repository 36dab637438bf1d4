package io.snes.cli.store;

import io.snes.cli.spec.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the program of a run folder that was moved or copied. If the whole project came along, the
 * program is at the same place as before, seen from the run folder. If only the run folder was
 * moved, the program is still where it was.
 */
public final class Relocation {
  private Relocation() {}

  /** Returns the directory that now holds the program, if that is another than the saved one. */
  public static Optional<Path> newDirectory(Plan saved, Path runFolder) throws IOException {
    Program program = saved.task().program();
    Path before = Path.of(program.directory());
    Path now = runFolder.toRealPath();
    // Release 0.2.0 did not note the run folder's place. By default it is right in the project.
    Path folderBefore =
        saved.folder() != null
            ? Path.of(saved.folder())
            : now.startsWith(before) ? now : before.resolve("snes-run");
    Path candidate = now.resolve(folderBefore.relativize(before)).normalize();
    boolean moved =
        !candidate.equals(before)
            && Files.isDirectory(candidate)
            && holdsProject(candidate, saved, now);
    return moved ? Optional.of(candidate) : Optional.empty();
  }

  private static boolean holdsProject(Path candidate, Plan saved, Path runFolder)
      throws IOException {
    Path before = Path.of(saved.task().program().directory());
    if (!Files.isDirectory(before)) {
      return true;
    }
    var ownFiles =
        Fingerprints.of(saved.task().program()).keySet().stream()
            .filter(file -> !Path.of(file).isAbsolute())
            .toList();
    if (!ownFiles.isEmpty()) {
      return ownFiles.stream().allMatch(file -> Files.exists(candidate.resolve(file)));
    }
    // A command such as "make" names no file. Then a copy is known by having the same entries.
    try (Stream<Path> entries = Files.list(candidate)) {
      var others = entries.filter(entry -> !runFolder.startsWith(entry)).toList();
      long shared =
          others.stream().filter(e -> Files.exists(before.resolve(e.getFileName()))).count();
      return 2 * shared > others.size();
    }
  }
}
