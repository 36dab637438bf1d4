package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.categorical.MixedCandidates;
import io.snes.distribution.correlated.lowrank.LowRankSample;
import io.snes.distribution.diagonal.Sampler;
import io.snes.kernel.Kernels;
import java.io.IOException;

/**
 * Points to evaluate. Each is formed when it is asked for, on any thread. An array to copy into may
 * be longer than the dimension; only its beginning is written.
 */
public interface Candidates {
  int size();

  int dimension();

  void copyTo(int k, double[] into);

  /** Writes candidate k, rounded to floats within the bounds. */
  void copyTo(int k, float[] into);

  /** Returns how many candidates are best formed at once. */
  default int bunchSize() {
    return 1;
  }

  /** Writes a bunch of candidates from {@code first} on. */
  default void copyBunchTo(int first, double[][] into) {
    for (int j = 0; j < into.length; j++) {
      copyTo(first + j, into[j]);
    }
  }

  /** Writes a bunch of candidates from {@code first} on, as floats. */
  default void copyBunchTo(int first, float[][] into) {
    for (int j = 0; j < into.length; j++) {
      copyTo(first + j, into[j]);
    }
  }

  /** Writes the same values as the copy to floats does. */
  void copyRoundedTo(int k, double[] into);

  /** Writes {@code count} candidates, from {@code first} on, to the start of a row-major batch. */
  default void copyRangeTo(int first, int count, double[] batch, Parallel threads) {
    double[] row = new double[dimension()];
    for (int j = 0; j < count; j++) {
      copyTo(first + j, row);
      System.arraycopy(row, 0, batch, j * row.length, row.length);
    }
  }

  /** Writes a number for its class, then what another JVM needs to form the candidates. */
  void write(Output out) throws IOException;

  static Candidates read(Input in, Kernels kernels) throws IOException {
    return switch (in.choice(BlockCandidates.Kind.values(), "kind")) {
      case PROBES -> Probes.read(in);
      case DIAGONAL -> Sampler.read(in, kernels);
      case MIXED -> MixedCandidates.read(in, kernels);
      case POINTS -> Points.read(in);
      case DESCENT -> DescentProbes.read(in);
      case LOW_RANK -> LowRankSample.read(in, kernels);
    };
  }
}
