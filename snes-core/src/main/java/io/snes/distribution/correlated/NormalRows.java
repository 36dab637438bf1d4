package io.snes.distribution.correlated;

import static io.snes.kernel.Algebra.padded;
import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.distribution.GivenRows;
import io.snes.kernel.Algebra;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import io.snes.kernel.Scratch;
import java.util.Arrays;

/** A population's standard normals, in rows of one block each that are padded with zeros. */
public record NormalRows(int dimension, Kernel kernel, Source source) {
  /** Writes a block of a row, rounded up to whole groups. */
  @FunctionalInterface
  public interface Source {
    void write(int row, int from, int width, float[] into);
  }

  public static NormalRows of(NormalStream stream, int dimension, long generation, Kernel kernel) {
    return new NormalRows(
        dimension,
        kernel,
        (row, from, width, into) -> {
          long key = stream.key(generation, from / BLOCK, row);
          kernel.normals(key, NormalStream.wholeGroups(width), into, 0, Scratch.get());
        });
  }

  public static NormalRows of(GivenRows given, int dimension) {
    return new NormalRows(dimension, given.kernel(), given::normals);
  }

  /** Writes a block of a row. */
  public void draw(int row, int block, float[] into) {
    int width = Math.min(BLOCK, dimension - block * BLOCK);
    source.write(row, block * BLOCK, width, into);
    Arrays.fill(into, width, NormalStream.wholeGroups(width), 0);
  }

  /** Returns the first so many rows, whole and as doubles. */
  public double[][] toMatrix(int count) {
    double[][] matrix = Algebra.matrix(count, dimension);
    float[] block = new float[NormalStream.wholeGroups(Math.min(dimension, BLOCK))];
    for (int row = 0; row < count; row++) {
      for (int from = 0; from < dimension; from += BLOCK) {
        draw(row, from / BLOCK, block);
        kernel.algebra().widen(block, padded(Math.min(BLOCK, dimension - from)), matrix[row], from);
      }
    }
    return matrix;
  }
}
