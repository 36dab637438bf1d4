package io.snes.checkpoint;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Words in a byte array, on their way to another JVM with the same release of this library. */
public final class Transport {
  private static final long TAG = 0x534e5000 + Output.VERSION;

  private Transport() {}

  public static byte[] toBytes(Output.Body body) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      Output.write(
          out -> {
            out.integer(TAG);
            body.write(out);
          },
          bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Parses bytes, or refuses them as not coming from the method {@code origin}. */
  public static <T> T fromBytes(byte[] bytes, String origin, Input.Parser<T> parser) {
    Input.Parser<T> tagged =
        in -> {
          if (in.integer() != TAG) {
            throw new IOException("the tag is missing");
          }
          return parser.read(in);
        };
    try {
      return Input.read(tagged, new ByteArrayInputStream(bytes), bytes.length);
    } catch (IOException | IllegalArgumentException e) {
      throw new IllegalArgumentException("bytes are not from " + origin + " of this version", e);
    }
  }
}
