package io.snes.distribution.correlated;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.kernel.Algebra;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import io.snes.kernel.Scratch;
import java.util.Arrays;

/** One generation's standard normals, as padded rows of doubles: a row for each mirrored pair. */
record NormalRows(NormalStream noise, int dimension, long generation, Kernel kernel) {
  private static final ThreadLocal<float[]> FLOATS =
      ThreadLocal.withInitial(() -> new float[BLOCK]);

  /** Writes one block of a pair's row. */
  void draw(int pair, int block, double[] into, int at) {
    float[] floats = FLOATS.get();
    int width = Math.min(BLOCK, dimension - block * BLOCK);
    long key = noise.key(generation, block, pair);
    kernel.normals(key, NormalStream.wholeGroups(width), floats, 0, Scratch.get());
    kernel.algebra().widen(floats, Algebra.padded(width), into, at);
    Arrays.fill(into, at + width, at + Algebra.padded(width), 0);
  }
}
