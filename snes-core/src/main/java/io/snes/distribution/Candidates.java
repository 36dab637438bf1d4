package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.input.Checks;
import io.snes.kernel.Kernels;
import java.io.IOException;

/** Points to evaluate. Each is formed when it is asked for, on any thread. */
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

  /** Writes all candidates into a row-major batch. */
  default void copyAllTo(double[] batch, Parallel threads) {
    double[] row = new double[dimension()];
    for (int k = 0; k < size(); k++) {
      copyTo(k, row);
      System.arraycopy(row, 0, batch, k * row.length, row.length);
    }
  }

  /** Writes a number for its class, then what another JVM needs to form the candidates. */
  void write(Output out) throws IOException;

  static Candidates read(Input in, Kernels kernels) throws IOException {
    int kind = in.smallCount("kind");
    return switch (kind) {
      case Probes.KIND -> Probes.read(in);
      case Sampler.KIND -> Sampler.read(in, kernels);
      case Points.KIND -> Points.read(in);
      case LowRankSample.KIND -> LowRankSample.read(in, kernels);
      default -> throw Checks.refusal("kind", kind, "one of this release's");
    };
  }
}
