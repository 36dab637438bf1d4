package io.snes.cli.spec;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/**
 * Reads {@code --vars}: a {@link VariableTable}, or one variable a line as {@code --var} has it.
 */
public final class VariableFile {
  private static final char UNDECODABLE = '\uFFFD';

  private VariableFile() {}

  /** Returns the variables, or throws an {@link IllegalArgumentException} that names the line. */
  public static List<Variable> read(Path file) throws IOException {
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new IllegalArgumentException("--vars " + file + " is not a file");
    }
    // Despite its name, this reads any text: as its byte order mark says, or else as UTF-8.
    try (Reader reader = XmlStreamReader.builder().setPath(file).get()) {
      List<Variable> variables = parse(IOUtils.toString(reader).replace('\u00A0', ' '));
      if (variables.isEmpty()) {
        throw new IllegalArgumentException("it holds no variable");
      }
      return variables;
    } catch (IllegalArgumentException | UncheckedIOException e) {
      throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
    }
  }

  private static List<Variable> parse(String text) throws IOException {
    if (text.indexOf(UNDECODABLE) >= 0 || text.indexOf('\0') >= 0) {
      throw new IllegalArgumentException("this is not UTF-8 text; save it as CSV UTF-8");
    }
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      Optional<VariableTable> table = VariableTable.withHeader(lines.get(i));
      if (table.isPresent()) {
        return rows(table.get(), lines, i + 1);
      }
    }
    return oneALine(lines);
  }

  private static List<Variable> rows(VariableTable table, List<String> lines, int first)
      throws IOException {
    List<Variable> variables = new ArrayList<>();
    // Blank lines stand in for the title and header, so that the parser counts lines as the file.
    String body = "\n".repeat(first) + String.join("\n", lines.subList(first, lines.size()));
    CSVFormat format = table.format();
    try (CSVParser parser = CSVParser.parse(body, format)) {
      for (CSVRecord row : parser) {
        try {
          table.variable(row.toList()).ifPresent(variables::add);
        } catch (IllegalArgumentException e) {
          throw onLine(parser.getCurrentLineNumber(), String.valueOf(e.getMessage()));
        }
      }
    }
    return variables;
  }

  private static List<Variable> oneALine(List<String> lines) {
    List<Variable> variables = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      if (!line.contains("=")) {
        throw onLine(i + 1, "expected a header such as name,min,max or a line such as x=0..1");
      }
      try {
        // Or else a remark would become part of the last choice.
        variables.add(VariableSyntax.parse(line.replaceFirst("\\s+#\\s.*", "")));
      } catch (IllegalArgumentException e) {
        throw onLine(i + 1, String.valueOf(e.getMessage()));
      }
    }
    return variables;
  }

  private static IllegalArgumentException onLine(long line, String fault) {
    return new IllegalArgumentException("line " + line + ": " + fault);
  }
}
