package io.snes.distribution.correlated;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import io.snes.kernel.Scratch;
import java.util.Arrays;

/** One generation's standard normals, in rows of one block each that are padded with zeros. */
record NormalRows(NormalStream stream, int dimension, long generation, Kernel kernel) {
  /** Returns the length of a row of this width. */
  static int padded(int width) {
    return NormalStream.wholeGroups(width);
  }

  void draw(int row, int block, float[] into) {
    int width = Math.min(BLOCK, dimension - block * BLOCK);
    kernel.normals(stream.key(generation, block, row), padded(width), into, 0, Scratch.get());
    Arrays.fill(into, width, padded(width), 0);
  }
}
