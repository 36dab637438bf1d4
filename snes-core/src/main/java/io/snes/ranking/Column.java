package io.snes.ranking;

/** One number for each candidate of a generation, to be measured from their mean. */
final class Column {
  private double[] values = {};
  private int size;

  /** Gets ready for this many numbers, each of which must then be set. */
  void resize(int newSize) {
    size = newSize;
    if (values.length < size) {
      values = new double[size];
    }
  }

  int size() {
    return size;
  }

  double get(int k) {
    return values[k];
  }

  void set(int k, double value) {
    values[k] = value;
  }

  boolean isWithin(double lowest, double highest) {
    for (int k = 0; k < size; k++) {
      if (values[k] < lowest || values[k] > highest) {
        return false;
      }
    }
    return true;
  }

  void addMultiple(double factor, Column other) {
    for (int k = 0; k < size; k++) {
      values[k] += factor * other.values[k];
    }
  }

  /** Subtracts the mean, and returns it. Equal values become exactly 0. */
  double centre() {
    double first = values[0];
    double sum = 0;
    for (int k = 0; k < size; k++) {
      sum += values[k] - first;
    }
    double mean = first + sum / size;
    for (int k = 0; k < size; k++) {
      values[k] -= mean;
    }
    return mean;
  }

  /** Returns the covariance of two centred columns. */
  double covariance(Column other) {
    double sum = 0;
    for (int k = 0; k < size; k++) {
      sum += values[k] * other.values[k];
    }
    return sum / size;
  }

  /** Returns the standard deviation of a centred column. */
  double deviation() {
    return Math.sqrt(covariance(this));
  }
}
