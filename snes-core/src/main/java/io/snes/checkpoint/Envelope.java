package io.snes.checkpoint;

import io.snes.input.Checks;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** The header around a checkpoint's words. docs/checkpoints.md specifies it. */
public final class Envelope {
  /** The bytes 89 'S' 'N' 'E' 'S' CR LF 1A, which any conversion of text would change. */
  private static final long MAGIC = 0x1a0a0d53454e5389L;

  private static final int HEADER_BYTES = 24;

  /** From format 2 on, a body opens with the search's number and its evaluations. */
  private static final int STAMPED_BYTES = HEADER_BYTES + 2 * Long.BYTES;

  private static final int FIRST_WITH_SECTIONS = 3;

  /** What a file held. */
  public record Contents<T>(T value, Stamp stamp) {}

  private Envelope() {}

  /** Fills an empty file, and syncs it. Unlike a channel, a stream does not mind an interrupt. */
  static Stamp write(Path file, long search, long evaluations, SectionWriter.Body body)
      throws IOException {
    try (RandomAccessFile access = new RandomAccessFile(file.toFile(), "rw")) {
      CRC32C checksum = new CRC32C();
      access.seek(HEADER_BYTES);
      Output.write(
          out -> {
            out.integer(search);
            out.integer(evaluations);
            body.write(new SectionWriter(out));
          },
          new CheckedOutputStream(new FileOutputStream(access.getFD()), checksum));
      Stamp stamp =
          new Stamp((int) checksum.getValue(), access.length() - HEADER_BYTES, search, evaluations);
      ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
      header.putLong(MAGIC).putInt(Output.VERSION).putInt(stamp.checksum()).putLong(stamp.length());
      access.seek(0);
      access.write(header.array());
      access.getFD().sync();
      return stamp;
    }
  }

  /** Returns a file's stamp, or nothing if it does not begin as a checkpoint does. */
  static Optional<Stamp> stampOf(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      ByteBuffer head = head(in);
      boolean whole = head.limit() == STAMPED_BYTES && head.getLong(0) == MAGIC;
      return whole ? Optional.of(stampIn(head)) : Optional.empty();
    }
  }

  /** Verifies a whole file, and only then parses it. */
  public static <T> Contents<T> read(Path file, Sections.Parser<T> parser) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a folder, not a checkpoint");
    }
    try (SeekableByteChannel channel = Files.newByteChannel(file)) {
      InputStream in = Channels.newInputStream(channel);
      ByteBuffer head = head(in);
      verify(file, head, channel);
      int version = head.getInt(8);
      try {
        Sections sections =
            version < FIRST_WITH_SECTIONS
                ? OlderFormats.index(channel, bodyAt(version), version)
                : Sections.index(channel, bodyAt(version));
        return new Contents<>(parser.read(sections), stampIn(head));
      } catch (IllegalArgumentException e) {
        throw new IOException(file + " holds an impossible search: " + e.getMessage(), e);
      } catch (OutOfMemoryError full) {
        throw Checks.tooLarge("the checkpoint " + file, channel.size());
      }
    }
  }

  private static int bodyAt(int version) {
    return version == 1 ? HEADER_BYTES : STAMPED_BYTES;
  }

  private static ByteBuffer head(InputStream in) throws IOException {
    return ByteBuffer.wrap(in.readNBytes(STAMPED_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static Stamp stampIn(ByteBuffer head) {
    return head.getInt(8) == 1
        ? new Stamp(head.getInt(12), head.getLong(16), 0, 0)
        : new Stamp(head.getInt(12), head.getLong(16), head.getLong(24), head.getLong(32));
  }

  private static void verify(Path file, ByteBuffer head, SeekableByteChannel channel)
      throws IOException {
    if (head.limit() == 0) {
      throw new IOException(file + " is empty");
    }
    if (head.limit() < Long.BYTES || head.getLong(0) != MAGIC) {
      throw new IOException(file + " is not a snes checkpoint");
    }
    if (head.limit() < STAMPED_BYTES) {
      throw new IOException(file + " is truncated within its header");
    }
    long version = Integer.toUnsignedLong(head.getInt(8));
    if (version > Output.VERSION) {
      throw new IOException(
          "%s has the newer format version %s; this release reads up to %s, so upgrade snes"
              .formatted(file, version, Output.VERSION));
    }
    long claimed = head.getLong(16);
    long actual = channel.size() - HEADER_BYTES;
    if (actual < claimed) {
      throw new IOException(
          "%s is truncated: it has %s of %s bytes".formatted(file, actual, claimed));
    }
    CRC32C checksum = new CRC32C();
    ByteBuffer buffer = ByteBuffer.allocate(Output.BUFFER_BYTES);
    for (channel.position(HEADER_BYTES); channel.read(buffer.clear()) >= 0; ) {
      checksum.update(buffer.flip());
    }
    if (version == 0 || actual != claimed || (int) checksum.getValue() != head.getInt(12)) {
      throw new IOException(
          file + " is damaged: its header or checksum does not match its contents");
    }
  }
}
