package io.snes.kernel;

import java.util.EnumSet;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Hands over without a warm-up, so that snes-core's suite runs on the vector kernel here. */
public final class VectorFromTheStart implements BeforeAllCallback {
  @Override
  public void beforeAll(ExtensionContext context) {
    Kernels.handOver(EnumSet.allOf(Operation.class), Kernels.vectorOnly().forSamples(0));
  }
}
