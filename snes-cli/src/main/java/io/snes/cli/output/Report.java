package io.snes.cli.output;

import java.io.PrintWriter;
import java.util.Locale;

/** The labelled lines before and after a search. */
public record Report(PrintWriter out) {
  /** Prints a line, with its numbers written the same in any locale. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  public void line(String label, String format, Object... values) {
    String margin = label.isEmpty() ? "" : label + ":";
    out.printf("%-9s%s%n", margin, String.format(Locale.ROOT, format, values));
  }
}
