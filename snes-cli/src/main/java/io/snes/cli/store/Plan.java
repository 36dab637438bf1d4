package io.snes.cli.store;

import io.snes.cli.spec.Limits;
import io.snes.cli.spec.Task;

/**
 * All that resuming needs to know of the options.
 *
 * @param began when the search was begun, in milliseconds since 1970
 */
public record Plan(Task task, Limits limits, long began) {}
