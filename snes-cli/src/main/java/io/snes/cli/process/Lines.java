package io.snes.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Splits a program's output into the lines that a terminal would show, in bounded memory. */
final class Lines {
  private static final int LONGEST = 1 << 16;

  /** Marks the ends of the pieces of a longer line, so that no piece is taken for a number. */
  private static final String CUT = " ... ";

  /** Colours, erasing, showing the cursor, a window's title, and a byte order mark. */
  private static final Pattern INVISIBLE =
      Pattern.compile("\\e\\[[0-9;:?]*[mKhl]|\\e\\(B|\\e][^\\a\\e]*(?:\\a|\\e\\\\)|\\uFEFF");

  /** Any other escape sequence moves the cursor, so what follows it is not the same text. */
  private static final Pattern CURSOR_MOVE = Pattern.compile("\\e\\[[0-9;?]*[A-Za-z]");

  private final Consumer<String> reader;
  private final StringBuilder line = new StringBuilder();

  private Lines(Consumer<String> reader) {
    this.reader = reader;
  }

  /**
   * Hands on each line that is not blank, and closes the stream at its end. A line also ends at a
   * carriage return, as progress bars write them. A very long line comes in pieces.
   */
  static void read(InputStream output, Consumer<String> reader) {
    Lines lines = new Lines(reader);
    char[] chunk = new char[2048];
    try (Reader text = new InputStreamReader(output, UTF_8)) {
      for (int count = text.read(chunk); count >= 0; count = text.read(chunk)) {
        lines.take(chunk, count);
      }
    } catch (IOException closed) {
      // The JDK closes the pipe of a process that has ended.
    }
    lines.endLine();
  }

  private void take(char[] chunk, int count) {
    int from = 0;
    for (int i = 0; i < count; i++) {
      if (chunk[i] == '\n' || chunk[i] == '\r') {
        line.append(chunk, from, i - from);
        endLine();
        from = i + 1;
      }
    }
    line.append(chunk, from, count - from);
    if (line.length() >= LONGEST) {
      // A cut between two fields keeps both of them whole.
      int comma = line.lastIndexOf(",");
      int gap = comma > LONGEST / 2 ? comma : line.lastIndexOf(" ");
      int cut = gap > LONGEST / 2 ? gap + 1 : LONGEST / 2;
      handOn(line.substring(0, cut) + CUT);
      line.replace(0, cut, CUT);
    }
  }

  private void endLine() {
    handOn(line.toString());
    line.setLength(0);
  }

  private void handOn(String text) {
    boolean hasEscapes = text.indexOf('\033') >= 0 || text.indexOf('\uFEFF') >= 0;
    String[] parts =
        hasEscapes
            ? CURSOR_MOVE.split(INVISIBLE.matcher(text).replaceAll(""), -1)
            : new String[] {text};
    for (String part : parts) {
      String shown = applyControls(part);
      if (!shown.isBlank()) {
        reader.accept(shown);
      }
    }
  }

  /** Text after backspaces replaces what they went back over: "1\b2\b3\b0.5" is 0.5. */
  private static String applyControls(String text) {
    char[] shown = text.toCharArray();
    int length = 0;
    int backspaces = 0;
    for (int i = 0; i < shown.length; i++) {
      char character = shown[i];
      if (character == '\b') {
        backspaces++;
      } else {
        length = Math.max(0, length - backspaces);
        backspaces = 0;
        shown[length++] = Character.isISOControl(character) && character != '\t' ? ' ' : character;
      }
    }
    return new String(shown, 0, length);
  }
}
