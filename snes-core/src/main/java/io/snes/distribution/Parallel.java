package io.snes.distribution;

import java.util.function.IntConsumer;

/** Threads that may share the library's own work. */
public interface Parallel {
  /** Does everything on the calling thread. */
  Parallel NONE =
      (count, samples, task) -> {
        for (int item = 0; item < count; item++) {
          task.accept(item);
        }
      };

  /**
   * Does every item from 0 up to {@code count}, whether or not the thread is interrupted.
   *
   * @param samples the size of the whole job, which decides whether sharing it pays
   */
  void forEach(int count, long samples, IntConsumer task);
}
