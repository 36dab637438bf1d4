package io.snes.bench.solve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.BOMInputStream;

/** A history as CSV. A file that has been reshaped is refused, since saving would overwrite it. */
final class HistoryCsv {
  private static final List<String> COLUMNS =
      List.of("generation", "evaluations", "restarts", "best", "min_sigma", "max_sigma", "seconds");
  private static final CSVFormat FORMAT =
      CSVFormat.DEFAULT.builder().setRecordSeparator('\n').setTrim(true).get();

  private HistoryCsv() {}

  static void write(List<HistoryRow> rows, Path file) throws IOException {
    try (CSVPrinter csv = FORMAT.print(file, UTF_8)) {
      csv.printRecord(COLUMNS);
      for (HistoryRow row : rows) {
        csv.printRecord(
            row.generation(),
            row.evaluations(),
            row.restarts(),
            row.best(),
            row.minSigma(),
            row.maxSigma(),
            row.elapsed().toMillis() / 1e3);
      }
    }
  }

  static List<HistoryRow> read(Path file) throws IOException {
    List<HistoryRow> rows = new ArrayList<>();
    try (InputStream bytes = BOMInputStream.builder().setPath(file).get();
        CSVParser csv = CSVParser.parse(bytes, UTF_8, FORMAT)) {
      try {
        for (CSVRecord record : csv) {
          if (record.getRecordNumber() == 1) {
            require(record.toList().equals(COLUMNS), "the header " + String.join(",", COLUMNS));
          } else if (!record.stream().allMatch(String::isEmpty)) {
            rows.add(parse(record));
          }
        }
      } catch (IllegalArgumentException | UncheckedIOException e) {
        throw new IOException(
            "%s, line %s: %s; restore the file, or move it away to start a new history"
                .formatted(file, csv.getCurrentLineNumber(), e.getMessage()),
            e);
      }
    }
    // A spreadsheet may have sorted them.
    rows.sort(Comparator.comparingLong(HistoryRow::generation));
    return rows;
  }

  private static HistoryRow parse(CSVRecord record) {
    require(record.size() == COLUMNS.size(), COLUMNS.size() + " values");
    try {
      return new HistoryRow(
          Long.parseLong(record.get(0)),
          Long.parseLong(record.get(1)),
          Integer.parseInt(record.get(2)),
          Double.parseDouble(record.get(3)),
          Double.parseDouble(record.get(4)),
          Double.parseDouble(record.get(5)),
          Duration.ofMillis(Math.round(1e3 * Double.parseDouble(record.get(6)))));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("expected plain numbers, not " + record.toList(), e);
    }
  }

  private static void require(boolean found, String expected) {
    if (!found) {
      throw new IllegalArgumentException("expected " + expected);
    }
  }
}
