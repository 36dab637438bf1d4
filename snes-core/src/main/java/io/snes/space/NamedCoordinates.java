package io.snes.space;

import io.snes.input.Checks;
import java.util.stream.IntStream;

/**
 * The coordinates that the user gave to one option, such as {@code integers}. It is immutable, yet
 * adding one takes constant time: each set is the beginning of a log that later sets share.
 */
final class NamedCoordinates {
  static final NamedCoordinates NONE = new NamedCoordinates(new Log(0), 0);

  private static final class Log {
    /** By coordinate: 1 for the first that was named, and so on; 0 if it never was. */
    private final int[] order;

    private int size;

    Log(int dimension) {
      order = new int[dimension];
    }
  }

  private final Log log;
  private final int size;

  private NamedCoordinates(Log log, int size) {
    this.log = log;
    this.size = size;
  }

  /** Returns these coordinates and some more, which were given to the option of this name. */
  NamedCoordinates with(String name, int[] coordinates, int dimension) {
    if (coordinates.length == 0) {
      return this;
    }
    Log longer = size > 0 && size == log.size ? log : copyOfLog(dimension);
    for (int i : coordinates) {
      if (i < 0 || i >= dimension) {
        throw Checks.refusal("a coordinate of " + name, i, "from 0 to " + (dimension - 1));
      }
      if (longer.order[i] > 0) {
        throw new IllegalArgumentException(name + " names coordinate " + i + " twice");
      }
      longer.order[i] = ++longer.size;
    }
    return new NamedCoordinates(longer, longer.size);
  }

  private Log copyOfLog(int dimension) {
    Log copy = new Log(dimension);
    for (int i : toArray()) {
      copy.order[i] = ++copy.size;
    }
    return copy;
  }

  boolean isEmpty() {
    return size == 0;
  }

  int size() {
    return size;
  }

  boolean contains(int coordinate) {
    return size > 0 && log.order[coordinate] > 0 && log.order[coordinate] <= size;
  }

  /** Returns the coordinates, lowest first. */
  int[] toArray() {
    return IntStream.range(0, log.order.length).filter(this::contains).toArray();
  }
}
