package io.snes.checkpoint;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes fields as little-endian words of 8 bytes, for {@link Input} to read. */
public final class Output {
  /** The format that is written. */
  public static final int VERSION = 3;

  static final int BUFFER_BYTES = 1 << 16;

  /** Something that writes its fields. */
  @FunctionalInterface
  public interface Body {
    void write(Output out) throws IOException;
  }

  private static final ByteBuffer NO_BUFFER = ByteBuffer.allocate(0);

  /** Null while the words are only counted. */
  private final @Nullable OutputStream sink;

  private final ByteBuffer buffer;
  private long words;

  private Output(@Nullable OutputStream sink, ByteBuffer buffer) {
    this.sink = sink;
    this.buffer = buffer;
  }

  /** Writes all of a body to a stream, which stays open. */
  static void write(Body body, OutputStream sink) throws IOException {
    Output out = new Output(sink, ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN));
    body.write(out);
    out.flush(sink);
  }

  /** Returns the number of bytes that a body writes, without copying its arrays. */
  static long measure(Body body) throws IOException {
    Output out = new Output(null, NO_BUFFER);
    body.write(out);
    return out.words * Long.BYTES;
  }

  public void integer(long value) throws IOException {
    words++;
    if (sink != null) {
      makeRoom(sink);
      buffer.putLong(value);
    }
  }

  public void flag(boolean value) throws IOException {
    integer(value ? 1 : 0);
  }

  /** Writes a constant by its place, so new ones go at the end of their enum. */
  @SuppressWarnings("EnumOrdinal")
  public void choice(Enum<?> value) throws IOException {
    integer(value.ordinal());
  }

  public void real(double value) throws IOException {
    integer(Double.doubleToLongBits(value));
  }

  /** Writes the length, then the values; null has length zero. */
  public void reals(double @Nullable [] values) throws IOException {
    if (values == null) {
      integer(0);
      return;
    }
    integer(values.length);
    words += values.length;
    for (int done = 0, count; sink != null && done < values.length; done += count) {
      makeRoom(sink);
      count = Math.min(values.length - done, buffer.remaining() / Double.BYTES);
      buffer.asDoubleBuffer().put(values, done, count);
      buffer.position(buffer.position() + count * Double.BYTES);
    }
  }

  /** Writes whole numbers as an array of reals. */
  public void integers(int[] values) throws IOException {
    reals(Arrays.stream(values).asDoubleStream().toArray());
  }

  private void makeRoom(OutputStream stream) throws IOException {
    if (!buffer.hasRemaining()) {
      flush(stream);
    }
  }

  private void flush(OutputStream stream) throws IOException {
    stream.write(buffer.array(), buffer.arrayOffset(), buffer.position());
    buffer.clear();
  }
}
