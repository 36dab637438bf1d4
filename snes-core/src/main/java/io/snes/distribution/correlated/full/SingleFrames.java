package io.snes.distribution.correlated.full;

import io.snes.distribution.SingleDraws;
import io.snes.distribution.correlated.NormalRows;

/**
 * Gives single draws the mirrored orthogonal normals that whole generations have in {@link
 * MirroredSteps}: draws 2j and 2j + 1 are opposite, and pairs that follow each other form a frame.
 */
final class SingleFrames {
  private static final int MAX_PAIRS = 64;

  /** Results come back from a few frames at a time. Any other is made again, with the same bits. */
  private static final int CACHED = 8;

  private final int d;
  private final int pairs;
  private final double[][][] frames = new double[CACHED][][];
  private final long[] frameNumbers = new long[CACHED];

  SingleFrames(int d) {
    this.d = d;
    this.pairs = Math.min(d, MAX_PAIRS);
  }

  /** Writes a block of a draw's normals. */
  void write(SingleDraws draws, long number, int from, int width, float[] into) {
    long pair = number / 2;
    double[] row = frame(draws, pair / pairs)[(int) (pair % pairs)];
    double sign = number % 2 == 0 ? 1 : -1;
    for (int i = 0; i < width; i++) {
      into[i] = (float) (sign * row[from + i]);
    }
  }

  private double[][] frame(SingleDraws draws, long frameNumber) {
    int slot = (int) (frameNumber % CACHED);
    if (frames[slot] == null || frameNumbers[slot] != frameNumber) {
      NormalRows.Source source =
          (row, from, width, into) ->
              draws.independentNormals(frameNumber * pairs + row, from, width, into);
      frames[slot] = new NormalRows(d, draws.kernel(), source).toMatrix(pairs);
      MirroredSteps.makeFrames(draws.kernel().algebra(), frames[slot], d);
      frameNumbers[slot] = frameNumber;
    }
    return frames[slot];
  }
}
