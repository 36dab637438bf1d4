package io.snes;

import io.snes.kernel.Kernels;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** How a search is carried out in this process. None of it is saved, or changes a bit of it. */
record Execution(
    Kernels kernels,
    int threads,
    @Nullable Executor executor,
    List<Listener> listeners,
    @Nullable Path checkpoint,
    long checkpointNanos) {}
