package io.snes.cli.spec;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The text of a file with placeholders, and the name under which a call finds it filled in. */
public record Template(String name, String text) {
  /** Reads a template. Its filled copies lose an ending such as {@code .template}. */
  public static Template read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException("--template " + file + " is not a file");
    }
    String name = file.getFileName().toString().replaceFirst("(?<=.)\\.(template|tmpl|tpl)$", "");
    try {
      return new Template(name, Files.readString(file));
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("--template " + file + " must be saved as UTF-8", e);
    }
  }
}
