package io.snes.checkpoint;

import io.snes.input.Checks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Reads what {@link Output} wrote, and allocates no more than its source holds. A field that cannot
 * be right gets an {@link IllegalArgumentException}.
 */
public final class Input {
  /** Something that reads its fields. */
  @FunctionalInterface
  public interface Parser<T> {
    T read(Input in) throws IOException;
  }

  private final InputStream source;

  private final ByteBuffer buffer;
  private long bytesLeft;

  Input(InputStream source, long bytes) {
    this.source = source;
    this.bytesLeft = bytes;

    int capacity = (int) Math.min(Output.BUFFER_BYTES, bytes);
    this.buffer = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).limit(0);
  }

  /** Parses so many bytes of a stream, all of which must be used. */
  static <T> T read(Parser<T> parser, InputStream source, long bytes) throws IOException {
    Input in = new Input(source, bytes);
    T parsed = parser.read(in);
    in.checkEnd();
    return parsed;
  }

  void checkEnd() {
    Checks.require(bytesLeft == 0, "the number of spare bytes", bytesLeft, "0");
  }

  long bytesLeft() {
    return bytesLeft;
  }

  /** Passes over so many words. */
  void skip(long words) throws IOException {
    for (long done = 0; done < words; done++) {
      integer();
    }
  }

  /** Passes over an array, and returns its length. */
  int skipReals(String name) throws IOException {
    int length = length(name);
    skip(length);
    return length;
  }

  public long integer() throws IOException {
    needWord();
    bytesLeft -= Long.BYTES;
    return buffer.getLong();
  }

  /** Reads an integer from 0 to {@code max}. */
  public long upTo(long max, String name) throws IOException {
    long value = integer();
    Checks.require(value >= 0 && value <= max, name, value, "from 0 to " + max);
    return value;
  }

  public long count(String name) throws IOException {
    return upTo(Long.MAX_VALUE, name);
  }

  public int smallCount(String name) throws IOException {
    return (int) upTo(Integer.MAX_VALUE, name);
  }

  /** Reads the number of items that follow, each of at least a word. */
  public int length(String name) throws IOException {
    return (int)
        upTo(
            Math.min(Math.max(0, bytesLeft / Long.BYTES - 1), Integer.MAX_VALUE), name + ".length");
  }

  public boolean flag(String name) throws IOException {
    return upTo(1, name) == 1;
  }

  /** Reads an index into the options, and returns that option. */
  public <T> T choice(T[] options, String name) throws IOException {
    return options[(int) upTo(options.length - 1, name)];
  }

  public double real() throws IOException {
    return Double.longBitsToDouble(integer());
  }

  public double[] reals(String name) throws IOException {
    double[] values = new double[length(name)];
    for (int done = 0, count; done < values.length; done += count) {
      needWord();
      count = Math.min(values.length - done, buffer.remaining() / Double.BYTES);
      buffer.asDoubleBuffer().get(values, done, count);
      buffer.position(buffer.position() + count * Double.BYTES);
      bytesLeft -= (long) count * Double.BYTES;
    }
    return values;
  }

  /** Reads an array that must have this length. */
  public double[] reals(String name, int length) throws IOException {
    double[] values = reals(name);
    Checks.length(name, values.length, length);
    return values;
  }

  /** Reads an array that must have this length, and finite values. */
  public double[] finiteReals(String name, int length) throws IOException {
    double[] values = reals(name, length);
    Checks.each(name, values, Double::isFinite, "finite");
    return values;
  }

  public int[] integers(String name) throws IOException {
    return Arrays.stream(reals(name)).mapToInt(value -> (int) value).toArray();
  }

  private void needWord() throws IOException {
    if (!buffer.hasRemaining()) {
      buffer.clear().limit(source.readNBytes(buffer.array(), 0, buffer.capacity()));
    }
    if (bytesLeft < Long.BYTES || buffer.remaining() < Long.BYTES) {
      throw new IllegalArgumentException("it ends before its last field");
    }
  }
}
