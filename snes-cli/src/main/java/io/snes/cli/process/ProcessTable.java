package io.snes.cli.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What Linux says of its processes in {@code /proc}. Elsewhere the table is empty. */
final class ProcessTable {
  // Positions among the fields of /proc/PID/stat that follow the name.
  private static final int STATE = 0;
  private static final int SESSION = 3;
  private static final int THREADS = 17;

  /**
   * One process.
   *
   * @param zombie whether it has ended, and only waits for a parent to notice
   */
  record Entry(long pid, long session, boolean zombie) {
    /** Returns whether the process was started with this text in its environment. */
    boolean environmentHolds(String text) {
      return read(pid, "environ").filter(environment -> environment.contains(text)).isPresent();
    }
  }

  private ProcessTable() {}

  /** Returns the processes that have not ended. */
  static List<Entry> running() {
    List<Entry> entries = new ArrayList<>();
    for (String name : Objects.requireNonNullElse(new File("/proc").list(), new String[0])) {
      if (name.chars().allMatch(Character::isDigit)) {
        entry(Long.parseLong(name)).filter(entry -> !entry.zombie()).ifPresent(entries::add);
      }
    }
    return entries;
  }

  static Optional<Entry> entry(long pid) {
    // The name stands in brackets, and may itself hold brackets and spaces.
    return read(pid, "stat")
        .map(stat -> stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1))
        .filter(fields -> fields.length > THREADS)
        .map(
            fields ->
                new Entry(
                    pid,
                    Long.parseLong(fields[SESSION]),
                    fields[STATE].equals("Z") && Integer.parseInt(fields[THREADS]) <= 1));
  }

  private static Optional<String> read(long pid, String file) {
    try {
      return Optional.of(Files.readString(Path.of("/proc", Long.toString(pid), file), ISO_8859_1));
    } catch (IOException goneOrForeignOrNotLinux) {
      return Optional.empty();
    }
  }
}
