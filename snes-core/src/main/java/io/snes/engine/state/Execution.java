package io.snes.engine.state;

import io.snes.kernel.Kernels;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** How a search is carried out in this process. None of it is saved, or changes a bit of it. */
public record Execution(
    Kernels kernels,
    int threads,
    @Nullable Executor executor,
    @Nullable Path checkpoint,
    long checkpointNanos) {

  /** What a search has until it is opened. */
  static final Execution PLAIN = new Execution(Kernels.scalarOnly(), 1, null, null, 0);
}
