package io.snes.checkpoint;

/**
 * Tells one checkpoint from another, without reading its body.
 *
 * @param search a random number that a search keeps across resumes; zero in format 1
 * @param evaluations how far that search had come; zero in format 1
 */
public record Stamp(int checksum, long length, long search, long evaluations) {
  /** Says whether this is the other checkpoint, or an earlier one of the same search. */
  public boolean isSupersededBy(Stamp other) {
    return equals(other)
        || (search != 0 && search == other.search && evaluations <= other.evaluations);
  }
}
