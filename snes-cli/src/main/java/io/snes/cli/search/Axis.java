package io.snes.cli.search;

import io.snes.cli.spec.Variable;
import java.util.List;

/** One variable as a coordinate of the library's search. */
final class Axis {
  /** The first sigma, as a share of the range. */
  private static final double SIGMA = 1.0 / 6;

  private final Variable variable;

  /** In alphabetical order, so that the order in which they were written changes nothing. */
  private final List<String> choices;

  Axis(Variable variable) {
    this.variable = variable;
    this.choices = variable.choices().stream().sorted().toList();
  }

  Variable variable() {
    return variable;
  }

  /** Choices and steps are counted from 0. Any other coordinate is the value itself. */
  private boolean isCounted() {
    return variable.isChoice() || variable.step() != null;
  }

  boolean isWhole() {
    return Double.isFinite(variable.size());
  }

  double lower() {
    return isCounted() ? 0 : variable.lower();
  }

  double upper() {
    return isCounted() ? variable.size() - 1 : variable.upper();
  }

  /** Returns the length of the range in the units of sigma, which are logarithms on a log scale. */
  private double width() {
    return scaled(upper()) - scaled(lower());
  }

  /** Returns the sigma that the user gave, or else a share of the width. */
  double sigma() {
    Double given = variable.sigma();
    if (given != null) {
      return variable.step() == null ? given : given / variable.step();
    }
    // A narrower one would seldom leave a whole number.
    return isWhole() && !variable.log() ? Math.max(SIGMA * width(), 0.5) : SIGMA * width();
  }

  /** Returns the coordinate of a text that the variable allows. */
  double encode(String text) {
    if (variable.isChoice()) {
      return choices.indexOf(text);
    }
    double value = variable.valueOf(text).orElseThrow();
    return isCounted() ? (double) variable.positionOf(value) : value;
  }

  /** Returns the text of the value that is nearest to a coordinate. */
  String decode(double coordinate) {
    double inside = Math.max(lower(), Math.min(coordinate, upper()));
    if (variable.isChoice()) {
      return choices.get((int) Math.round(inside));
    }
    return variable.text(
        isCounted() ? variable.valueAt(Math.round(inside)) : variable.nearest(inside));
  }

  /** Returns the coordinate at a share of the range. Each whole number has an equal share. */
  double at(double share) {
    return unscaled(from() + share * (to() - from()));
  }

  /** The inverse of {@link #at}. */
  double shareOf(double coordinate) {
    return (scaled(coordinate) - from()) / (to() - from());
  }

  /** Returns the share of the range at which the value nearest to this share lies. */
  double rounded(double share) {
    return isWhole() ? shareOf(Math.max(lower(), Math.min(Math.rint(at(share)), upper()))) : share;
  }

  private double from() {
    return scaled(isWhole() ? lower() - 0.5 : lower());
  }

  private double to() {
    return scaled(isWhole() ? upper() + 0.5 : upper());
  }

  private double scaled(double coordinate) {
    return variable.log() ? StrictMath.log(coordinate) : coordinate;
  }

  private double unscaled(double scaled) {
    return variable.log() ? StrictMath.exp(scaled) : scaled;
  }
}
