package io.snes.bench;

import io.snes.kernel.NormalStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;

/**
 * Writes the random words of a search without end, for a test battery to read from a pipe. They
 * come as a search of 10,240 variables with seed 1 uses them: by generation, candidate and
 * coordinate.
 */
public final class NoiseWords {
  private static final int BLOCKS = 10;
  private static final int CANDIDATES = 31;

  private NoiseWords() {}

  /** Runs until the reader closes the pipe. */
  public static void main(String[] args) {
    NormalStream stream = new NormalStream(1, BLOCKS * NormalStream.BLOCK);
    int[] counters = NormalStream.counters();
    int[] words = new int[NormalStream.WORDS];
    ByteBuffer bytes =
        ByteBuffer.allocate(BLOCKS * NormalStream.WORDS * Integer.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN);
    try (OutputStream out = new FileOutputStream(FileDescriptor.out)) {
      for (long drawn = 0; ; drawn++) {
        IntBuffer candidate = bytes.asIntBuffer();
        for (int block = 0; block < BLOCKS; block++) {
          long key = stream.key(drawn / CANDIDATES, block, (int) (drawn % CANDIDATES));
          Arrays.setAll(
              words, j -> NormalStream.word(counters[j], NormalStream.factor(key), (int) key));
          candidate.put(words);
        }
        out.write(bytes.array());
      }
    } catch (IOException closed) {
      System.err.println("The stream ended: " + closed.getMessage());
    }
  }
}
