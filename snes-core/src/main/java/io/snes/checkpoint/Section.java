package io.snes.checkpoint;

import io.snes.input.Checks;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Names one part of a checkpoint, in one layout. The owner of a part declares its section, and
 * raises the version whenever the words that it writes there change.
 *
 * @param tag up to eight ASCII characters
 */
public record Section(String tag, int version) {
  public Section {
    Checks.require(tag.length() <= Long.BYTES, "tag", tag, "at most 8 characters");
  }

  /** Returns the tag as the word that stands in the file. */
  long tagWord() {
    byte[] padded = Arrays.copyOf(tag.getBytes(StandardCharsets.US_ASCII), Long.BYTES);
    return ByteBuffer.wrap(padded).order(ByteOrder.LITTLE_ENDIAN).getLong();
  }
}
