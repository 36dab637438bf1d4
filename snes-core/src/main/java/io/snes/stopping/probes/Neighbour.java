package io.snes.stopping.probes;

/** A step of one in an integer, or the step from one option of a choice to another. */
public record Neighbour(int coordinate, int step) {
  /** Returns the point that this step leads to, as a new array. */
  public double[] of(double[] point) {
    double[] moved = point.clone();
    moved[coordinate] += step;
    return moved;
  }
}
