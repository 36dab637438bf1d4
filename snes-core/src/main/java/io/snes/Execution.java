package io.snes;

import java.nio.file.Path;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * How a search is carried out in this process. None of it is saved, or changes a bit of the search.
 *
 * @param noiseBytes the most memory to spend on keeping noise instead of drawing it twice
 */
record Execution(
    Kernels kernels,
    long noiseBytes,
    int threads,
    @Nullable Executor executor,
    @Nullable Listener listener,
    @Nullable Path checkpoint,
    long checkpointNanos) {}
