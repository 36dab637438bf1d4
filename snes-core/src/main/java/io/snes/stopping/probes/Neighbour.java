package io.snes.stopping.probes;

/** A step of one in an integer, up or down. */
public record Neighbour(int coordinate, boolean up) {
  /** Returns the point that this step leads to, as a new array. */
  public double[] of(double[] point) {
    double[] moved = point.clone();
    moved[coordinate] += up ? 1 : -1;
    return moved;
  }
}
