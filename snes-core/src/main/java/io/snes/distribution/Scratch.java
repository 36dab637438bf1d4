package io.snes.distribution;

import static io.snes.kernel.Noise.BLOCK;

import io.snes.kernel.Noise;

/** One thread's working arrays for one block. Nothing in them outlives a call of user code. */
final class Scratch {
  private static final ThreadLocal<Scratch> OF_THREAD = ThreadLocal.withInitial(Scratch::new);

  final int[] state = new int[Noise.STATE];
  final int[] words = new int[BLOCK];

  final float[] tile = new float[NoiseBlock.RUNS_PER_TILE * BLOCK + Noise.GROUP];
  final double[] gMean = new double[BLOCK];
  final double[] gSigma = new double[BLOCK];
  final double[] z = new double[BLOCK];

  private Scratch() {}

  static Scratch get() {
    return OF_THREAD.get();
  }
}
