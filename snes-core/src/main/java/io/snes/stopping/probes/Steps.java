package io.snes.stopping.probes;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Points to evaluate, any number of them. The coordinates are dealt into groups in turn, and each
 * step moves those of one group from the base, by its length times the direction.
 */
@SuppressWarnings("ArrayRecordComponent") // Steps are never compared.
record Steps(double[] base, IntToDoubleFunction direction, int groups, List<Step> list) {
  record Step(int group, double length) {}

  /** Returns steps that move all coordinates together. */
  static Steps along(double[] base, IntToDoubleFunction direction, double... lengths) {
    return new Steps(
        base,
        direction,
        1,
        Arrays.stream(lengths).mapToObj(length -> new Step(0, length)).toList());
  }

  /** Returns 1 or -1, so that the coordinates of a group have signs without a pattern. */
  static double sign(int i) {
    return (Long.bitCount(i * 0x9e3779b97f4a7c15L) & 1) == 0 ? 1 : -1;
  }
}
