package io.snes.engine.state;

import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.input.Checks;
import io.snes.kernel.Kernel;
import io.snes.stopping.StopSettings;
import java.io.IOException;

/**
 * The settings that end or confine a search. They are saved, and may change on resume.
 *
 * @param target a fitness, or NaN for none
 */
public record Limits(
    double target,
    long maxEvaluations,
    long maxGenerations,
    long maxNanos,
    int restarts,
    double minSigma,
    double maxSigma,
    StopSettings stopSettings) {

  private static final Section SECTION = new Section("limits", 1);

  public static final Limits DEFAULT =
      new Limits(
          Double.NaN,
          Long.MAX_VALUE,
          Long.MAX_VALUE,
          Long.MAX_VALUE,
          0,
          0,
          Double.POSITIVE_INFINITY,
          StopSettings.DEFAULT);

  /** Narrows the range of sigma to what the kernels can work with. */
  public Limits {
    checkSigmaRange(minSigma, maxSigma);
    minSigma = Math.max(minSigma, Kernel.MIN_SIGMA);
    maxSigma = Math.min(maxSigma, Kernel.MAX_SIGMA);
  }

  public static void checkSigmaRange(double min, double max) {
    Checks.require(min >= 0 && min <= Kernel.MAX_SIGMA, "min", min, "between 0 and 1e306");
    Checks.require(
        max >= Math.max(min, Kernel.MIN_SIGMA), "max", max, "positive and at least min, " + min);
  }

  void write(SectionWriter sections) throws IOException {
    sections.write(
        SECTION,
        out -> {
          out.real(target);
          out.integer(maxEvaluations);
          out.integer(maxGenerations);
          out.integer(maxNanos);
          out.integer(restarts);
          out.real(minSigma);
          out.real(maxSigma);
          stopSettings.write(out);
        });
  }

  static Limits read(Sections sections) throws IOException {
    return sections.read(
        SECTION,
        in ->
            new Limits(
                in.real(),
                in.count("maxEvaluations"),
                in.count("maxGenerations"),
                in.count("maxTime"),
                in.smallCount("restarts"),
                in.real(),
                in.real(),
                StopSettings.read(in)));
  }
}
