package io.snes.bench.solve;

import java.util.ArrayList;
import java.util.List;

/**
 * The course of a search, in bounded memory: each of the first 4,096 generations, then 2,048 evenly
 * spaced ones per doubling, and the latest. A week of ten billion generations is 50,000 rows.
 */
final class History {
  private static final int ROWS_PER_DOUBLING = 2048;

  private final List<HistoryRow> rows = new ArrayList<>();
  private boolean lastIsProvisional;

  History() {}

  /** Goes on from rows that were saved, all of which stay. */
  History(List<HistoryRow> saved) {
    rows.addAll(saved);
  }

  void add(HistoryRow row) {
    if (lastIsProvisional) {
      rows.remove(rows.size() - 1);
    }
    rows.add(row);
    long spacing = Math.max(1, Long.highestOneBit(row.generation()) / ROWS_PER_DOUBLING);
    lastIsProvisional = row.generation() % spacing != 0;
  }

  /** Forgets saved generations that are about to be run again. */
  void dropAfter(long generation) {
    rows.removeIf(saved -> saved.generation() > generation);
  }

  List<HistoryRow> rows() {
    return List.copyOf(rows);
  }
}
