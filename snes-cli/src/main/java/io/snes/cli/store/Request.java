package io.snes.cli.store;

import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;

/**
 * What a call is asked for. No request is run twice.
 *
 * @param draw tells apart the calls that a noisy search makes at one setting; else 0
 */
public record Request(Setting setting, long seed, long draw) {
  /** Returns the one request that a search without noise makes for this setting. */
  public static Request exact(Task task, Setting setting) {
    return new Request(setting, task.seed(), 0);
  }
}
