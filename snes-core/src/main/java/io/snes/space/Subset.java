package io.snes.space;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.input.Checks;
import java.util.BitSet;

/** Some of the coordinates, listed in order and by block. It is immutable. */
final class Subset {
  static final Subset NONE = new Subset(new BitSet(), 0);

  /** Per member. */
  static final int BYTES = Integer.BYTES + 1;

  private final BitSet members;
  private final int[] list;

  /** By block: where its members begin in the list. One more entry ends the last block. */
  private final int[] starts;

  private Subset(BitSet members, int dimension) {
    this.members = members;
    this.list = members.stream().toArray();
    this.starts = new int[dimension / BLOCK + 2];
    for (int i : list) {
      starts[i / BLOCK + 1]++;
    }
    for (int block = 1; block < starts.length; block++) {
      starts[block] += starts[block - 1];
    }
  }

  /** Returns these coordinates and those that the user gave to the option of this name. */
  Subset with(String name, int[] coordinates, int dimension) {
    BitSet all = (BitSet) members.clone();
    for (int i : coordinates) {
      if (i < 0 || i >= dimension) {
        throw Checks.refusal("a coordinate of " + name, i, "from 0 to " + (dimension - 1));
      }
      if (all.get(i)) {
        throw new IllegalArgumentException(name + " names coordinate " + i + " twice");
      }
      all.set(i);
    }
    return all.isEmpty() ? NONE : new Subset(all, dimension);
  }

  boolean isEmpty() {
    return list.length == 0;
  }

  int size() {
    return list.length;
  }

  boolean contains(int coordinate) {
    return list.length > 0 && members.get(coordinate);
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
