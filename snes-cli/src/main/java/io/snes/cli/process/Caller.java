package io.snes.cli.process;

import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A way to get the outcome of a setting from the program. Thread-safe. */
public interface Caller {
  /**
   * Runs one call to its end. Returns nothing if the search was stopped meanwhile.
   *
   * @param number one that no other call of the search has
   * @param directory where the program runs
   */
  Optional<Outcome> call(long number, Setting setting, long seed, Path directory)
      throws IOException, InterruptedException;

  /** Lets programs that wait for more calls come to an end. No call may be running. */
  default void finish() throws IOException, InterruptedException {}

  /** Returns the way that the task asks for. */
  static Caller of(Task task, Launcher launcher) {
    return task.program().persistent()
        ? new PersistentCaller(task, launcher)
        : new OneShotCaller(task, launcher);
  }
}
