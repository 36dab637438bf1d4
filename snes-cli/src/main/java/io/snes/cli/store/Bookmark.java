package io.snes.cli.store;

/**
 * Says where in the journal the library's checkpoint stands. It is kept in {@code checkpoint.json}.
 *
 * @param search a hash of what defines the search; under other variables the checkpoint is useless
 * @param calls how many lines of the journal the search had been told
 * @param checkpoint a hash of the checkpoint, since a crash may come between the two files
 */
public record Bookmark(String search, Beginning beginning, int calls, String checkpoint) {
  /**
   * The lines of the journal, and the time that had been spent, when the library's search began.
   */
  public record Beginning(int calls, double seconds) {}
}
