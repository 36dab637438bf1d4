package io.snes.cli.spec;

import java.util.Arrays;

/** A value for each variable, in their order. Immutable. */
public final class Setting {
  private final double[] values;

  /** Copies the values. */
  public Setting(double... values) {
    // Adding zero turns -0.0, which the program would see as 0, into 0.
    this.values = Arrays.stream(values).map(value -> value + 0.0).toArray();
  }

  /** Returns the value of one variable. */
  public double get(int variable) {
    return values[variable];
  }

  /** Returns this setting with one value changed. */
  public Setting with(int variable, double value) {
    double[] changed = values.clone();
    changed[variable] = value;
    return new Setting(changed);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Setting setting && Arrays.equals(values, setting.values);
  }

  /** Arrays.hashCode would give all settings of small whole numbers a few thousand codes. */
  @Override
  public int hashCode() {
    long hash = 0;
    for (double value : values) {
      hash = (Long.rotateLeft(hash, 29) ^ Double.doubleToLongBits(value)) * 0x9E3779B97F4A7C15L;
    }
    return Long.hashCode(hash);
  }
}
