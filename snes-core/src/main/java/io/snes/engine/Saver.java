package io.snes.engine;

import io.snes.StopReason;
import io.snes.checkpoint.CheckpointFile;
import io.snes.checkpoint.Stamp;
import io.snes.engine.state.Execution;
import io.snes.input.Checks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Saves a search: on request, and by itself to the file of {@code checkpoint}, if there is one. */
public final class Saver {
  // A reader or a virus scanner that holds the file on Windows soon lets go.
  private static final int LAST_ATTEMPTS = 6;
  private static final long FIRST_PAUSE_NANOS = 40_000_000;

  /** After a failure, a long interval is not waited for again. */
  private static final long RETRY_NANOS = 10_000_000_000L;

  private final Search search;
  private final @Nullable Path file;
  private final long interval;

  /** A random number that names this search in its checkpoints. It is never zero. */
  private final long searchNumber;

  /** Accepts the stamp of each checkpoint that an automatic save may replace. */
  private Predicate<Stamp> own;

  private boolean begun;

  /** The reason to stop that the search had when it was last saved for one. */
  private @Nullable StopReason savedReason;

  private boolean failing;

  /** Whether the search has taken values that its checkpoint lacks. */
  private boolean behind;

  private long attemptedAt;

  /** Takes the stamp of the checkpoint that the search was resumed from, if it was. */
  public Saver(Search search, Execution execution, @Nullable Stamp origin) {
    this.search = search;
    this.file = execution.checkpoint();
    this.interval = execution.checkpointNanos();
    this.own = pastOf(origin);
    this.searchNumber =
        origin != null && origin.search() != 0
            ? origin.search()
            : ThreadLocalRandom.current().nextLong() | 1;
  }

  private static Predicate<Stamp> pastOf(@Nullable Stamp origin) {
    return stamp -> origin != null && stamp.isSupersededBy(origin);
  }

  /** Refuses a file that is somebody else's. */
  public static void checkFile(Execution execution, @Nullable Stamp origin) {
    Path file = execution.checkpoint();
    if (file == null) {
      return;
    }
    CheckpointFile.checkFileSystem(file);
    if (!CheckpointFile.isFreeOr(file, pastOf(origin))) {
      IllegalArgumentException refusal =
          Checks.refusal(
              "checkpoint",
              file,
              "a new file or this search's own; resume from this one, or delete it");
      refusal.initCause(new FileAlreadyExistsException(file.toString()));
      throw refusal;
    }
  }

  /** Saves on request, whatever the file holds. */
  public void saveTo(Path requested) throws IOException {
    Stamp stamp = save(requested, target -> true);
    if (file != null && Files.exists(file) && Files.isSameFile(file, requested)) {
      own = stamp::equals;
      behind = false;
    }
  }

  /** Saving at once finds a path that cannot be written, before any work is at stake. */
  public void saveFirst() {
    if (!begun) {
      saveOrThrow();
      begun = true;
    }
  }

  /** Saves at the interval. A failure is logged, and the search goes on. */
  void saveIfDue() {
    if (file != null) {
      behind = true;
      if (System.nanoTime() - attemptedAt
          >= (failing ? Math.min(interval, RETRY_NANOS) : interval)) {
        saveOrLog(file);
      }
    }
  }

  /** Saves an ask/tell loop that was cancelled after its last tell. A failure is logged. */
  public void saveIfBehind() {
    if (file != null && behind) {
      saveOrLog(file);
    }
  }

  /**
   * Says whether the search has taken values that its checkpoint lacks, and has not been saved for
   * an ending.
   */
  public boolean awaitsLastSave() {
    return behind && savedReason == null;
  }

  private void saveOrLog(Path file) {
    try {
      attempt(file);
    } catch (IOException e) {
      if (!failing) {
        System.getLogger("io.snes")
            .log(
                Level.WARNING,
                "Cannot save " + file + "; the search goes on, and will try again: " + e);
      }
      failing = true;
    }
  }

  /**
   * Saves an ask/tell loop at the interval, and when it first has a reason to stop, and again when
   * its last open trial is closed after that. A loop that goes on regardless of that reason is not
   * saved at every tell.
   */
  public void saveAfterTell(boolean wasLastOpenTrial) {
    if (file == null) {
      return;
    }
    StopReason reason = search.stopReason();
    if (reason != null && (reason != savedReason || wasLastOpenTrial)) {
      behind = true;
      saveLast();
    } else {
      savedReason = reason;
      saveIfDue();
    }
  }

  void saveLast() {
    savedReason = search.stopReason();
    saveOrThrow();
  }

  /** Tries to save a few times, with growing pauses. */
  private void saveOrThrow() {
    for (int attempt = 1; file != null; attempt++) {
      try {
        attempt(file);
        return;
      } catch (IOException e) {
        if (attempt == (begun ? LAST_ATTEMPTS : 2)) {
          throw new UncheckedIOException(
              "cannot save the checkpoint %s: %s. The search is whole: result() and save() work."
                  .formatted(file, e),
              e);
        }
        pause(FIRST_PAUSE_NANOS << (attempt - 1));
      }
    }
  }

  private static void pause(long nanos) {
    boolean interrupted = Thread.interrupted();
    LockSupport.parkNanos(nanos);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void attempt(Path to) throws IOException {
    try {
      own = save(to, target -> CheckpointFile.isFreeOr(target, own))::equals;
      failing = false;
      behind = false;
    } finally {
      attemptedAt = System.nanoTime();
    }
  }

  private Stamp save(Path to, Predicate<Path> mayReplace) throws IOException {
    return CheckpointFile.save(
        to, searchNumber, search.state().budget().evaluations(), search::write, mayReplace);
  }
}
