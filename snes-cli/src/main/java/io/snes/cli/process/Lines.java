package io.snes.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Splits a program's output into lines, in bounded memory however long they are. */
final class Lines {
  private static final int LONGEST = 4096;
  private static final Pattern UNPRINTABLE =
      Pattern.compile("\\e\\[[0-9;?]*[A-Za-z]|[\\p{Cc}\\uFEFF&&[^\\t]]");

  private Lines() {}

  /**
   * Hands on each line that is not blank, without colours and surrounding spaces. A line also ends
   * at a carriage return, as progress bars write them. A very long one loses its start to "...".
   */
  static void read(InputStream output, Consumer<String> reader) {
    byte[] chunk = new byte[LONGEST];
    byte[] line = new byte[LONGEST];
    int length = 0;
    try (output) {
      for (int count = output.read(chunk); count >= 0; count = output.read(chunk)) {
        for (int i = 0; i < count; i++) {
          if (chunk[i] == '\n' || chunk[i] == '\r') {
            handOn(line, length, reader);
            length = 0;
          } else {
            if (length == LONGEST) {
              length = keepEnd(line);
            }
            line[length++] = chunk[i];
          }
        }
      }
    } catch (IOException closed) {
      // The JDK closes the pipe of a process that has ended.
    }
    handOn(line, length, reader);
  }

  private static int keepEnd(byte[] line) {
    System.arraycopy(line, LONGEST / 2, line, 0, LONGEST / 2);
    line[0] = line[1] = line[2] = '.';
    return LONGEST / 2;
  }

  private static void handOn(byte[] line, int length, Consumer<String> reader) {
    String text = new String(line, 0, length, UTF_8);
    String printable = UNPRINTABLE.matcher(text).replaceAll("").strip();
    if (!printable.isEmpty()) {
      reader.accept(printable);
    }
  }
}
