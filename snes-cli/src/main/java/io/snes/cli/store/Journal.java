package io.snes.cli.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Every finished call, as a line of JSON. Resuming trusts this and not the CSV file, whose numbers
 * a spreadsheet may have rounded.
 */
final class Journal implements Closeable {
  private static final Gson JSON = new GsonBuilder().serializeSpecialFloatingPointValues().create();

  private final FileChannel channel;

  /** Opens the journal to add to it. A last line that a crash left unfinished is dropped. */
  Journal(Path file) throws IOException {
    channel = FileChannel.open(file, CREATE, READ, WRITE);
    long end = channel.size();
    while (end > 0 && byteAt(end - 1) != '\n') {
      end--;
    }
    channel.truncate(end).position(end);
  }

  private byte byteAt(long position) throws IOException {
    ByteBuffer one = ByteBuffer.allocate(1);
    channel.read(one, position);
    return one.get(0);
  }

  static List<Call> read(Path file) throws IOException {
    List<Call> calls = new ArrayList<>();
    try (BufferedReader lines = Files.newBufferedReader(file)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        Call call = JSON.fromJson(line, Call.class);
        if (call == null || call.request() == null || call.outcome() == null) {
          throw new JsonParseException("not a call");
        }
        calls.add(call);
      }
    } catch (JsonParseException e) {
      throw new IOException(
          "%s, line %s is damaged; delete that line to go on".formatted(file, calls.size() + 1), e);
    }
    return calls;
  }

  void append(Call call) throws IOException {
    Channels.newOutputStream(channel).write((JSON.toJson(call) + "\n").getBytes(UTF_8));
  }

  /** Makes what was appended survive a power cut. */
  void force() throws IOException {
    channel.force(false);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
