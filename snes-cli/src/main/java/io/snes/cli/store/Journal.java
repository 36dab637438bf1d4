package io.snes.cli.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.snes.cli.output.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Every finished call, as a line of JSON. Resuming trusts this and not the CSV file, whose numbers
 * a spreadsheet may have rounded.
 */
final class Journal implements Closeable {
  private static final Gson JSON =
      new GsonBuilder().disableHtmlEscaping().serializeSpecialFloatingPointValues().create();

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

  /**
   * Reads the calls, but for a last line that is unfinished.
   *
   * @param upgrade brings a line of an earlier release to today's form
   */
  static List<Call> read(Path file, Consumer<JsonObject> upgrade) throws IOException {
    // As bytes, since an unfinished line may end within a character.
    String text = new String(Files.readAllBytes(file), UTF_8);
    List<Call> calls = new ArrayList<>();
    for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
      try {
        JsonObject json = JsonParser.parseString(line).getAsJsonObject();
        upgrade.accept(json);
        Call call = JSON.fromJson(json, Call.class);
        Objects.requireNonNull(call.request().setting());
        Objects.requireNonNull(call.outcome().kind());
        Objects.requireNonNull(call.origin());
        calls.add(call);
      } catch (RuntimeException e) {
        throw new IOException(
            "%s, line %s is damaged; delete that line to go on".formatted(file, calls.size() + 1),
            e);
      }
    }
    return calls;
  }

  /** Replaces a journal that is not open, whole or not at all. */
  static void replace(Path file, List<Call> calls) throws IOException {
    Folders.replace(
        file,
        fresh -> {
          try (Writer out = Files.newBufferedWriter(fresh)) {
            for (Call call : calls) {
              out.write(line(call));
            }
          }
        });
  }

  void append(Call call) throws IOException {
    Channels.newOutputStream(channel).write(line(call).getBytes(UTF_8));
  }

  private static String line(Call call) {
    return JSON.toJson(call) + "\n";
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
