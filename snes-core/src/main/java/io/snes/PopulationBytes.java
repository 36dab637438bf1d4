package io.snes;

import io.snes.kernel.Box;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A population in transit: a header, then the mean, any sigma, and any bounds with their margin.
 */
final class PopulationBytes {
  private static final int TAG = 0x534e5001;
  private static final int HEADER = 4 * Integer.BYTES + 2 * Long.BYTES;

  private PopulationBytes() {}

  static byte[] encode(Population population) {
    Sampler sampler = population.sampler;
    List<double[]> arrays = new ArrayList<>(List.of(sampler.mean));
    if (sampler.sigma != null) {
      arrays.add(sampler.sigma);
    }
    if (sampler.walls != null) {
      Box box = sampler.walls.box;
      arrays.addAll(List.of(box.lower, box.upper, box.margin));
    }
    int d = sampler.mean.length;
    long length = length(d, arrays.size());
    Checks.require(length < Integer.MAX_VALUE - 8, "dimension", d, "small enough to send in 2 GB");
    ByteBuffer bytes = ByteBuffer.allocate((int) length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.putInt(TAG).putInt(sampler.size).putInt(d).putInt(arrays.size());
    bytes.putLong(sampler.seed).putLong(population.generation);
    arrays.forEach(bytes.asDoubleBuffer()::put);
    return bytes.array();
  }

  static Population decode(byte[] encoded) {
    ByteBuffer bytes = ByteBuffer.wrap(encoded).order(ByteOrder.LITTLE_ENDIAN);
    check(encoded.length >= HEADER && bytes.getInt() == TAG);
    int size = bytes.getInt();
    int d = bytes.getInt();
    int arrays = bytes.getInt();
    check(size > 0 && d > 0 && List.of(1, 2, 4, 5).contains(arrays));
    check(encoded.length == length(d, arrays));
    long seed = bytes.getLong();
    long generation = bytes.getLong();
    DoubleBuffer doubles = bytes.asDoubleBuffer();
    double[] mean = next(doubles, d);
    double[] sigma = arrays == 2 || arrays == 5 ? next(doubles, d) : null;
    Box box = arrays > 2 ? new Box(next(doubles, d), next(doubles, d), next(doubles, d)) : null;
    Sampler sampler = new Sampler(seed, size, mean, sigma, box, 0);
    sampler.kernel = Kernels.of(Backend.AUTO).forSamples().apply(sampler.samples());
    return new Population(sampler, generation);
  }

  private static long length(int d, int arrays) {
    return HEADER + (long) arrays * d * Double.BYTES;
  }

  private static double[] next(DoubleBuffer doubles, int d) {
    double[] values = new double[d];
    doubles.get(values);
    return values;
  }

  private static void check(boolean valid) {
    if (!valid) {
      throw new IllegalArgumentException("bytes are not from Population.toBytes of this version");
    }
  }
}
