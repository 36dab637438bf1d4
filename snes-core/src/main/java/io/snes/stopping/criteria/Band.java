package io.snes.stopping.criteria;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/** Counts the generations in a row whose costs all lie within one narrow band. */
final class Band {
  private long generations;
  private double low = Double.NaN;
  private double high = Double.NaN;

  /** Says whether two costs are within a relative or an absolute distance. */
  static boolean holds(double low, double high, double relative, double absolute) {
    return Double.isFinite(low) && high - low <= Math.max(relative * Math.abs(low), absolute);
  }

  void observe(double lowest, double highest, double relative, double absolute) {
    double newLow = lowest >= low ? low : lowest;
    double newHigh = highest <= high ? high : highest;
    if (holds(newLow, newHigh, relative, absolute)) {
      generations++;
      low = newLow;
      high = newHigh;
    } else {
      generations = holds(lowest, highest, relative, absolute) ? 1 : 0;
      low = lowest;
      high = highest;
    }
  }

  long generations() {
    return generations;
  }

  void write(Output out) throws IOException {
    out.integer(generations);
    out.real(low);
    out.real(high);
  }

  void read(Input in) throws IOException {
    generations = in.count("generations in the band");
    low = in.real();
    high = in.real();
  }
}
