package io.snes.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/**
 * Ends all that a call has started. A process whose parent has died is nobody's descendant, so
 * there are two more ways to find it. Each call has a session of its own, where the system has
 * {@code setsid}; that also keeps a script's {@code kill 0} away from us. And each call has a mark
 * in its environment, which finds a daemon that has left the session, and whatever a JVM that was
 * killed has left running. Thread-safe.
 */
final class ProcessTrees implements AutoCloseable {
  private static final double GRACE_SECONDS = 2;
  private static final int POLL_MILLIS = 10;
  private static final Optional<String> SETSID = findSetsid();

  private final String mark;

  /**
   * The sessions of calls in which something may still run. A session's number is its call's pid.
   */
  private final Set<Long> sessions = ConcurrentHashMap.newKeySet();

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(BasicThreadFactory.builder().daemon(true).build());

  /** The mark comes from the folder's path, so a copy of the folder has another. */
  ProcessTrees(Path folder) throws IOException {
    UUID id = UUID.nameUUIDFromBytes(folder.toRealPath().toString().getBytes(UTF_8));
    this.mark = "SNES_CALL_" + Long.toHexString(id.getLeastSignificantBits());
    var unused = timer.scheduleWithFixedDelay(this::forgetEmptySessions, 1, 1, TimeUnit.SECONDS);
  }

  private static Optional<String> findSetsid() {
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "") + ":/usr/bin:/bin";
    return Arrays.stream(path.split(File.pathSeparator))
        .map(folder -> new File(folder, "setsid"))
        .filter(file -> file.isAbsolute() && file.canExecute())
        .map(File::getPath)
        .findFirst();
  }

  /** Returns a builder for a call whose processes can be found again. */
  ProcessBuilder builder(List<String> command, long call) {
    List<String> line = new ArrayList<>();
    SETSID.ifPresent(line::add);
    line.addAll(command);
    ProcessBuilder builder = new ProcessBuilder(line);
    builder.environment().put(mark, Long.toString(call));
    return builder;
  }

  /** Notes a process from {@link #builder}. */
  void started(Process process) {
    if (SETSID.isPresent()) {
      sessions.add(process.pid());
    }
  }

  /** The system may give the number of an empty session to a stranger, whom we must not end. */
  private void forgetEmptySessions() {
    Set<Long> empty = new HashSet<>(sessions);
    for (ProcessTable.Entry process : ProcessTable.running()) {
      empty.remove(process.session());
      empty.remove(process.pid()); // It may not have come as far as setsid yet.
    }
    sessions.removeAll(empty);
  }

  /** Ends one call's processes. */
  void end(Process process, long call) throws InterruptedException {
    String entry = mark + "=" + call + "\0";
    end(
        List.of(process.toHandle()),
        p -> p.session() == process.pid() || p.environmentHolds(entry));
  }

  /** Ends what any call of this search has left running, even under a JVM that was killed. */
  void endAll() throws InterruptedException {
    end(List.of(), p -> sessions.contains(p.session()) || p.environmentHolds(mark + "="));
  }

  private static void end(List<ProcessHandle> roots, Predicate<ProcessTable.Entry> belongs)
      throws InterruptedException {
    Set<ProcessHandle> found = find(roots, belongs);
    found.forEach(ProcessHandle::destroy);
    double deadline = AwakeClock.seconds() + GRACE_SECONDS;
    while (found.stream().anyMatch(ProcessTrees::isRunning) && AwakeClock.seconds() < deadline) {
      Thread.sleep(POLL_MILLIS);
    }
    // Processes may have started others meanwhile. One that is stuck in the kernel is given up.
    deadline = AwakeClock.seconds() + GRACE_SECONDS;
    while (!found.isEmpty() && AwakeClock.seconds() < deadline) {
      found = find(found, belongs);
      found.forEach(ProcessHandle::destroyForcibly);
      Thread.sleep(found.isEmpty() ? 0 : POLL_MILLIS);
    }
  }

  private static Set<ProcessHandle> find(
      Collection<ProcessHandle> roots, Predicate<ProcessTable.Entry> belongs) {
    // The roots come first, or a script would go on to its next line when its child is ended.
    Set<ProcessHandle> found = new LinkedHashSet<>(roots);
    for (ProcessTable.Entry process : ProcessTable.running()) {
      if (process.pid() != ProcessHandle.current().pid() && belongs.test(process)) {
        ProcessHandle.of(process.pid()).ifPresent(found::add);
      }
    }
    found.removeIf(process -> !isRunning(process));
    for (ProcessHandle root : List.copyOf(found)) {
      try {
        root.descendants().filter(ProcessTrees::isRunning).forEach(found::add);
      } catch (RuntimeException processesChanged) {
        // On macOS the listing fails if processes come or go meanwhile. The next round tries again.
      }
    }
    return found;
  }

  /** To the JDK a zombie is alive until it is reaped, which a container may never do. */
  private static boolean isRunning(ProcessHandle process) {
    return process.isAlive()
        && ProcessTable.entry(process.pid()).filter(ProcessTable.Entry::zombie).isEmpty();
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }
}
