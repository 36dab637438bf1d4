package io.snes.vector;

import io.snes.kernel.NormalStream;
import jdk.incubator.vector.VectorShape;

/** The width of the kernel's vectors. Unlike {@link Lanes}, it takes no time to load. */
final class Width {
  /** The CPU's width, up to that of the random stream's layout. */
  static final int BITS =
      Math.min(VectorShape.preferredShape().vectorBitSize(), NormalStream.GROUP / 2 * Float.SIZE);

  private Width() {}
}
