package io.snes.cli.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Ends all that a call has started. A process whose parent has died is nobody's descendant, so each
 * call also gets a mark in its environment, which its offspring inherit and Linux lets us find.
 */
final class ProcessTrees {
  private static final Duration GRACE = Duration.ofSeconds(2);
  private static final int POLL_MILLIS = 10;

  /** The system derives the start of a process from its boot time, which is a rough figure. */
  private static final Duration CLOCK_SLACK = Duration.ofMinutes(10);

  private final String mark;
  private final Instant earliest;

  /** The mark comes from the folder's path, so a copy of the folder has another. */
  ProcessTrees(Path folder, Instant searchBegan) throws IOException {
    UUID id = UUID.nameUUIDFromBytes(folder.toRealPath().toString().getBytes(UTF_8));
    this.mark = "SNES_CALL_" + Long.toHexString(id.getLeastSignificantBits());
    this.earliest = searchBegan.minus(CLOCK_SLACK);
  }

  void mark(ProcessBuilder builder, long call) {
    builder.environment().put(mark, Long.toString(call));
  }

  /** Ends one call's processes. */
  void end(Process process, long call) throws InterruptedException {
    end(List.of(process.toHandle()), mark + "=" + call + "\0");
  }

  /** Ends what any call of this search has left running, even under a JVM that was killed. */
  void endAll() throws InterruptedException {
    end(List.of(), mark + "=");
  }

  private void end(List<ProcessHandle> roots, String entry) throws InterruptedException {
    Set<ProcessHandle> found = find(roots, entry);
    found.forEach(ProcessHandle::destroy);
    awaitEnd(found, GRACE);
    // Processes may have started others meanwhile. One that is stuck in the kernel is given up.
    Instant deadline = Instant.now().plus(GRACE);
    while (!found.isEmpty() && Instant.now().isBefore(deadline)) {
      found = find(List.copyOf(found), entry);
      found.forEach(ProcessHandle::destroyForcibly);
      awaitEnd(found, Duration.ofMillis(POLL_MILLIS));
    }
  }

  private Set<ProcessHandle> find(List<ProcessHandle> roots, String entry) {
    Set<ProcessHandle> found = new HashSet<>();
    Stream.concat(roots.stream(), ProcessHandle.allProcesses().filter(p -> carries(p, entry)))
        .filter(ProcessTrees::isRunning)
        .forEach(
            root -> {
              if (found.add(root)) {
                root.descendants().filter(ProcessTrees::isRunning).forEach(found::add);
              }
            });
    return found;
  }

  /** Looks only at processes that are young enough to be ours. */
  private boolean carries(ProcessHandle process, String entry) {
    if (process.info().startInstant().filter(earliest::isBefore).isEmpty()
        || process.equals(ProcessHandle.current())) {
      return false;
    }
    try {
      Path environment = Path.of("/proc", Long.toString(process.pid()), "environ");
      return Files.readString(environment, ISO_8859_1).contains(entry);
    } catch (IOException goneOrForeignOrNotLinux) {
      return false;
    }
  }

  /** A zombie counts as alive until it is reaped, which a container may never do. */
  private static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  private static void awaitEnd(Set<ProcessHandle> processes, Duration patience)
      throws InterruptedException {
    Instant deadline = Instant.now().plus(patience);
    while (processes.stream().anyMatch(ProcessTrees::isRunning)
        && Instant.now().isBefore(deadline)) {
      Thread.sleep(POLL_MILLIS);
    }
  }
}
