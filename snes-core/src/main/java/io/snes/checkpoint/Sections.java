package io.snes.checkpoint;

import io.snes.input.Checks;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The sections of an open checkpoint, to be read in any order.
 *
 * <p>What a user would miss is read with {@link #read}, and every later release must migrate it.
 * The state of a heuristic is read with {@link #readIfKnown}, and starts afresh in a release that
 * has another version of it.
 */
public final class Sections {
  /** Something that reads its sections. */
  @FunctionalInterface
  public interface Parser<T> {
    T read(Sections sections) throws IOException;
  }

  /** Reads a section into an object that exists already. */
  @FunctionalInterface
  public interface Filler {
    void read(Input in) throws IOException;
  }

  private record Key(long tag, long version) {}

  /** Some bytes of a section. A section of an older format is put together from several. */
  private record Piece(InputStream source, long bytes) {}

  private final SeekableByteChannel file;
  private final Map<Key, List<Piece>> pieces = new HashMap<>();

  Sections(SeekableByteChannel file) {
    this.file = file;
  }

  /** Finds the sections of a file in today's format, whose first one begins at an offset. */
  static Sections index(SeekableByteChannel file, long offset) throws IOException {
    Sections sections = new Sections(file);
    for (long at = offset; at < file.size(); ) {
      long headerBytes = Math.min(3 * Long.BYTES, file.size() - at);
      Input header = new Input(sections.range(at, headerBytes), headerBytes);
      Key key = new Key(header.integer(), header.integer());
      at += headerBytes;
      long bytes = header.upTo(file.size() - at, "the length of a section");
      sections.add(key, new Piece(sections.range(at, bytes), bytes));
      at += bytes;
    }
    return sections;
  }

  /** Reads a section that must be there. */
  public <T> T read(Section section, Input.Parser<T> parser) throws IOException {
    Optional<T> value = readIfKnown(section, parser);
    Checks.require(value.isPresent(), "the section " + section.tag(), "missing", "there");
    return value.orElseThrow();
  }

  /** Reads a section, if the file has it in this version. */
  public <T> Optional<T> readIfKnown(Section section, Input.Parser<T> parser) throws IOException {
    List<Piece> found = pieces.remove(keyOf(section));
    if (found == null) {
      return Optional.empty();
    }
    InputStream joined =
        new SequenceInputStream(
            Collections.enumeration(found.stream().map(Piece::source).toList()));
    return Optional.of(Input.read(parser, joined, found.stream().mapToLong(Piece::bytes).sum()));
  }

  /** Reads a section into an object, which stays as it is unless the file has this version. */
  public void fillIfKnown(Section section, Filler filler) throws IOException {
    readIfKnown(
        section,
        in -> {
          filler.read(in);
          return section;
        });
  }

  /** Adds a range of the file to a section. */
  void append(Section section, long offset, long bytes) {
    add(keyOf(section), new Piece(range(offset, bytes), bytes));
  }

  /** Adds words that are not in the file to a section. */
  void appendWords(Section section, long... words) {
    ByteBuffer bytes = ByteBuffer.allocate(words.length * Long.BYTES);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(words);
    add(keyOf(section), new Piece(new ByteArrayInputStream(bytes.array()), bytes.capacity()));
  }

  private void add(Key key, Piece piece) {
    pieces.computeIfAbsent(key, absent -> new ArrayList<>()).add(piece);
  }

  private static Key keyOf(Section section) {
    return new Key(section.tagWord(), section.version());
  }

  /** Returns a range of the file as a stream, so that no array is in memory twice. */
  InputStream range(long offset, long bytes) {
    return new InputStream() {
      private long done;

      @Override
      public int read(byte[] into, int at, int length) throws IOException {
        if (done == bytes) {
          return -1;
        }
        ByteBuffer buffer = ByteBuffer.wrap(into, at, (int) Math.min(length, bytes - done));
        int count = file.position(offset + done).read(buffer);
        done += Math.max(0, count);
        return count;
      }

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }
    };
  }
}
