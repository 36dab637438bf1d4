package io.snes.cli.store;

import io.snes.cli.spec.Limits;
import io.snes.cli.spec.Task;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that resuming needs to know of the options. It is kept in {@code tune.json}.
 *
 * @param folder where the run folder was when this was saved; null if release 0.2.0 saved it
 * @param fingerprints the hash of each of the program's files at that time, by its path
 */
public record Plan(
    Task task, Limits limits, @Nullable String folder, Map<String, String> fingerprints) {}
