package io.snes.distribution.categorical;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.BlockCandidates;
import io.snes.distribution.Candidates;
import io.snes.kernel.Kernels;
import io.snes.space.FixedVariables;
import java.io.IOException;

/** Candidates of the ordered variables, each completed with its own choices. */
public final class MixedCandidates implements Candidates {
  private final Candidates ordered;
  private final int dimension;

  /** By candidate. */
  private final FixedVariables[] choices;

  MixedCandidates(Candidates ordered, int dimension, FixedVariables[] choices) {
    this.ordered = ordered;
    this.dimension = dimension;
    this.choices = choices;
  }

  @Override
  public int size() {
    return choices.length;
  }

  @Override
  public int dimension() {
    return dimension;
  }

  @Override
  public void copyTo(int k, double[] into) {
    ordered.copyTo(k, into);
    choices[k].insertInto(into);
  }

  @Override
  public void copyTo(int k, float[] into) {
    ordered.copyTo(k, into);
    choices[k].insertInto(into);
  }

  @Override
  public int bunchSize() {
    return ordered.bunchSize();
  }

  @Override
  public void copyBunchTo(int first, double[][] into) {
    ordered.copyBunchTo(first, into);
    for (int j = 0; j < into.length; j++) {
      choices[first + j].insertInto(into[j]);
    }
  }

  @Override
  public void copyBunchTo(int first, float[][] into) {
    ordered.copyBunchTo(first, into);
    for (int j = 0; j < into.length; j++) {
      choices[first + j].insertInto(into[j]);
    }
  }

  @Override
  public void copyRoundedTo(int k, double[] into) {
    ordered.copyRoundedTo(k, into);
    choices[k].insertInto(into);
  }

  @Override
  public void write(Output out) throws IOException {
    out.choice(BlockCandidates.Kind.MIXED);
    ordered.write(out);
    out.integer(dimension);
    out.integer(dimension - choices[0].count());
    for (FixedVariables ofOne : choices) {
      ofOne.write(out);
    }
  }

  public static MixedCandidates read(Input in, Kernels kernels) throws IOException {
    Candidates ordered = Candidates.read(in, kernels);
    int dimension = in.smallCount("dimension");
    int free = (int) in.upTo(ordered.dimension(), "ordered variables");
    FixedVariables[] choices = new FixedVariables[ordered.size()];
    for (int k = 0; k < choices.length; k++) {
      choices[k] = FixedVariables.read(in, free);
    }
    return new MixedCandidates(ordered, dimension, choices);
  }
}
