package io.snes.space;

import static io.snes.kernel.NormalStream.BLOCK;

/** Some of the coordinates, listed in order and by block. It is immutable. */
final class Subset {
  /** Per member. */
  static final int BYTES = 2 * Integer.BYTES;

  private final NamedCoordinates members;
  private final int[] list;

  /** By block: where its members begin in the list. One more entry ends the last block. */
  private final int[] starts;

  Subset(NamedCoordinates members, int dimension) {
    this.members = members;
    this.list = members.toArray();
    this.starts = new int[dimension / BLOCK + 2];
    for (int i : list) {
      starts[i / BLOCK + 1]++;
    }
    for (int block = 1; block < starts.length; block++) {
      starts[block] += starts[block - 1];
    }
  }

  boolean isEmpty() {
    return list.length == 0;
  }

  int size() {
    return list.length;
  }

  boolean contains(int coordinate) {
    return members.contains(coordinate);
  }

  /** Returns the coordinate at a place in the list. */
  int get(int place) {
    return list[place];
  }

  /** Returns the first place of the block that begins at this coordinate. */
  int begin(int from) {
    return isEmpty() ? 0 : starts[from / BLOCK];
  }

  /** Returns the place after the last of the block that begins at this coordinate. */
  int end(int from) {
    return isEmpty() ? 0 : starts[from / BLOCK + 1];
  }

  /** Says whether these places hold one or more coordinates with no gap between them. */
  boolean isRun(int begin, int end) {
    return begin < end && list[end - 1] - list[begin] == end - 1 - begin;
  }

  int[] toArray() {
    return list.clone();
  }
}
