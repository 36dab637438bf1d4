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
  public static final int VERSION = 2;

  static final int BUFFER_BYTES = 1 << 16;

  /** Something that writes its fields. */
  @FunctionalInterface
  public interface Body {
    void write(Output out) throws IOException;
  }

  private final OutputStream sink;
  private final ByteBuffer buffer =
      ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);

  private Output(OutputStream sink) {
    this.sink = sink;
  }

  /** Writes all of a body to a stream, which stays open. */
  public static void write(Body body, OutputStream sink) throws IOException {
    Output out = new Output(sink);
    body.write(out);
    out.flush();
  }

  public void integer(long value) throws IOException {
    makeRoom();
    buffer.putLong(value);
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
    integer(values == null ? 0 : values.length);
    for (int done = 0, count; values != null && done < values.length; done += count) {
      makeRoom();
      count = Math.min(values.length - done, buffer.remaining() / Double.BYTES);
      buffer.asDoubleBuffer().put(values, done, count);
      buffer.position(buffer.position() + count * Double.BYTES);
    }
  }

  /** Writes whole numbers as an array of reals. */
  public void integers(int[] values) throws IOException {
    reals(Arrays.stream(values).asDoubleStream().toArray());
  }

  private void makeRoom() throws IOException {
    if (!buffer.hasRemaining()) {
      flush();
    }
  }

  private void flush() throws IOException {
    sink.write(buffer.array(), 0, buffer.position());
    buffer.clear();
  }
}
