package io.snes.distribution;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.checkpoint.Output;
import io.snes.kernel.Kernel;
import io.snes.kernel.Scratch;
import io.snes.space.Space;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Candidates that are formed one block of coordinates at a time. A subclass forms a block, and this
 * class derives every way of copying a candidate from that.
 */
public abstract class BlockCandidates implements Candidates {
  /** Tells {@link Candidates#read} which class wrote the words that follow. */
  public enum Kind {
    PROBES,
    DIAGONAL,
    POINTS,
    LOW_RANK,
    DESCENT,
    MIXED
  }

  private final Kind kind;
  private final int dimension;
  protected final Space space;

  protected BlockCandidates(Kind kind, int dimension, Space space) {
    this.kind = kind;
    this.dimension = dimension;
    this.space = space;
  }

  /** Writes the block of candidate k that begins at coordinate {@code from}, as a point. */
  protected abstract void formBlock(int k, int from, int width, double[] into, int at);

  /** Writes what the subclass's own {@code read} needs. */
  protected abstract void writeFields(Output out) throws IOException;

  /**
   * Returns the kernel of candidates that were drawn from the distribution, and null for chosen
   * points. Only those can lie near a bound that the space takes to be out of reach.
   */
  protected @Nullable Kernel drawingKernel() {
    return null;
  }

  @Override
  public final int dimension() {
    return dimension;
  }

  @Override
  public final void copyTo(int k, double[] into) {
    for (int from = 0; from < dimension; from += BLOCK) {
      formBlock(k, from, Math.min(BLOCK, dimension - from), into, from);
    }
  }

  @Override
  public void copyTo(int k, float[] into) {
    double[] block = Scratch.get().z;
    Kernel kernel = drawingKernel();
    for (int from = 0; from < dimension; from += BLOCK) {
      int width = Math.min(BLOCK, dimension - from);
      formBlock(k, from, width, block, 0);
      if (kernel != null) {
        kernel.narrow(block, 0, width, into, from);
        space.keepInside(from, width, into);
      } else {
        for (int i = 0; i < width; i++) {
          into[from + i] = space.toFloat(from + i, block[i]);
        }
      }
    }
  }

  @Override
  public void copyRoundedTo(int k, double[] into) {
    copyTo(k, into);
    for (int i = 0; i < dimension; i++) {
      into[i] = space.toFloat(i, into[i]);
    }
  }

  @Override
  public final void write(Output out) throws IOException {
    out.choice(kind);
    writeFields(out);
  }
}
