package io.snes.kernel;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Passes each operation to the scalar kernel until a faster one is handed over for it, and notes
 * which operations are in use. So only those need be warmed up.
 */
@SuppressWarnings("EnumOrdinal") // An EnumMap may not be read without the lock.
final class AutoKernel implements Kernel {
  /**
   * By operation, and null until its first use. It is read without the lock: a thread that sees an
   * old entry gets the same bits from it.
   */
  private final @Nullable Kernel[] kernels = new Kernel[Operation.values().length];

  private final Set<Operation> waiting = EnumSet.noneOf(Operation.class);
  private volatile boolean anyWaiting;

  /** Says whether an operation has been used that has not been handed over. */
  boolean anyWaiting() {
    return anyWaiting;
  }

  /** Returns those operations. */
  synchronized Set<Operation> waiting() {
    return EnumSet.copyOf(waiting);
  }

  /** Lets a kernel do these operations from now on. */
  synchronized void handOver(Set<Operation> operations, Kernel kernel) {
    for (Operation operation : operations) {
      kernels[operation.ordinal()] = kernel;
    }
    waiting.removeAll(operations);
    anyWaiting = !waiting.isEmpty();
  }

  private Kernel kernelFor(Operation operation) {
    Kernel kernel = kernels[operation.ordinal()];
    return kernel != null ? kernel : firstUse(operation);
  }

  private synchronized Kernel firstUse(Operation operation) {
    if (kernels[operation.ordinal()] == null) {
      kernels[operation.ordinal()] = Kernels.SCALAR;
      waiting.add(operation);
      anyWaiting = true;
    }
    return Kernels.SCALAR;
  }

  @Override
  public void normals(long key, int count, float[] s, int sAt, Scratch scratch) {
    kernelFor(Operation.NORMALS).normals(key, count, s, sAt, scratch);
  }

  @Override
  public void sample(
      double[] mean, double[] sigma, int from, int count, float[] s, int sAt, double[] z, int zAt) {
    kernelFor(Operation.SAMPLE).sample(mean, sigma, from, count, s, sAt, z, zAt);
  }

  @Override
  public void sampleRounded(
      double[] mean, double[] sigma, int from, int count, float[] s, int sAt, float[] z, int zAt) {
    kernelFor(Operation.SAMPLE_ROUNDED).sampleRounded(mean, sigma, from, count, s, sAt, z, zAt);
  }

  @Override
  public void sampleFloats(
      float[] mean, float[] sigma, int from, int count, float[] s, int sAt, float[] z, int zAt) {
    kernelFor(Operation.SAMPLE_FLOATS).sampleFloats(mean, sigma, from, count, s, sAt, z, zAt);
  }

  @Override
  public boolean floatsSuffice(float[] mean, float[] sigma, int from, int count) {
    return kernelFor(Operation.SAMPLE_FLOATS).floatsSuffice(mean, sigma, from, count);
  }

  @Override
  public void sampleFour(
      double[] mean,
      double[] sigma,
      int from,
      int count,
      float[] s,
      int sAt,
      double[][] z,
      int zAt,
      int zPitch) {
    kernelFor(Operation.SAMPLE_FOUR).sampleFour(mean, sigma, from, count, s, sAt, z, zAt, zPitch);
  }

  @Override
  public void sampleColumns(
      double[] mean, double[] sigma, int d, float[] s, int sAt, double[][] z) {
    kernelFor(Operation.SAMPLE_COLUMNS).sampleColumns(mean, sigma, d, s, sAt, z);
  }

  @Override
  public void sampleColumnsRounded(
      double[] mean, double[] sigma, int d, float[] s, int sAt, float[][] z) {
    kernelFor(Operation.SAMPLE_COLUMNS_ROUNDED).sampleColumnsRounded(mean, sigma, d, s, sAt, z);
  }

  @Override
  public void fold(Box box, int from, int count, double[] z, int zAt) {
    kernelFor(Operation.FOLD).fold(box, from, count, z, zAt);
  }

  @Override
  public void round(double[] least, double[] greatest, int at, int count, double[] z, int zAt) {
    kernelFor(Operation.ROUND).round(least, greatest, at, count, z, zAt);
  }

  @Override
  public void exponentiate(
      double[] least, double[] greatest, int at, int count, double[] z, int zAt) {
    kernelFor(Operation.EXPONENTIATE).exponentiate(least, greatest, at, count, z, zAt);
  }

  @Override
  public void narrow(double[] z, int zAt, int count, float[] floats, int floatsAt) {
    kernelFor(Operation.NARROW).narrow(z, zAt, count, floats, floatsAt);
  }

  @Override
  public void clearSums(int width, double gSigmaStart, Scratch scratch) {
    kernelFor(Operation.GRADIENTS).clearSums(width, gSigmaStart, scratch);
  }

  @Override
  public void accumulate(
      float[] s, int sAt, int width, int rows, float[] utilities, int first, Scratch scratch) {
    kernelFor(Operation.GRADIENTS).accumulate(s, sAt, width, rows, utilities, first, scratch);
  }

  @Override
  public void carry(int width, Scratch scratch) {
    kernelFor(Operation.GRADIENTS).carry(width, scratch);
  }

  @Override
  public void update(
      double[] mean,
      double[] sigma,
      int from,
      int count,
      double[] gMean,
      double[] gSigma,
      Step step) {
    kernelFor(Operation.UPDATE).update(mean, sigma, from, count, gMean, gSigma, step);
  }

  @Override
  public boolean outrunsMemory() {
    return kernelFor(Operation.NORMALS).outrunsMemory();
  }

  @Override
  public Algebra algebra() {
    return kernelFor(Operation.ALGEBRA).algebra();
  }
}
