package io.snes.vector;

import io.snes.kernel.Noise;
import jdk.incubator.vector.VectorShape;

/** The width of the kernel's vectors. Unlike {@link Lanes}, it takes no time to load. */
final class Width {
  /**
   * The CPU's width, up to that of the noise layout. Tests set the property to check widths that
   * their CPU lacks, which the JDK then emulates.
   */
  static final int BITS =
      Integer.getInteger(
          "io.snes.vector.testBits",
          Math.min(VectorShape.preferredShape().vectorBitSize(), Noise.LANES * Integer.SIZE));

  private Width() {}
}
