package io.snes.engine.state;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.distribution.Mode;
import io.snes.input.Checks;
import io.snes.kernel.Kernel;
import io.snes.space.Choices;
import io.snes.space.Domain;
import io.snes.space.FixedVariables;
import java.io.IOException;

/**
 * The settings that define a trajectory. They are saved, and cannot change on resume.
 *
 * @param chosenSize the size of the first population, or zero for the default
 * @param callsAtOnce how many single trials the user expects to have open, or zero for none
 */
public record Setup(
    boolean maximizing,
    Variables variables,
    long seed,
    Mode mode,
    int chosenSize,
    Weighting weighting,
    boolean noisy,
    int callsAtOnce) {

  private static final Section SECTION = new Section("settings", 1);
  private static final Section ASYNCHRONY = new Section("async", 1);

  public Setup {
    if (chosenSize != 0) {
      Checks.atLeast(2, "populationSize", chosenSize);
      if (weighting.byRank().length > 0) {
        Checks.length("utilities", weighting.byRank().length, chosenSize);
      }
    }
  }

  /** Returns the variables that are searched. */
  public Domain domain() {
    return variables.free();
  }

  /** Returns the number of variables that are searched. */
  public int dimension() {
    return domain().dimension();
  }

  /** Turns a user's value into a cost, of which lower is better. Adding 0 makes -0.0 tie with 0. */
  public double cost(double fitness) {
    return (maximizing ? -fitness : fitness) + 0.0;
  }

  /** Turns a cost back into the user's value. */
  public double fitness(double cost) {
    return cost(cost);
  }

  public boolean isAsynchronous() {
    return callsAtOnce > 0;
  }

  /**
   * Returns the size of the first population. With fewer candidates than calls at once, most
   * results would be several updates late, and the search would go astray.
   */
  public int populationSize() {
    int ranks = weighting.byRank().length;
    int wanted =
        ranks > 0 ? ranks : chosenSize != 0 ? chosenSize : mode.populationSize(dimension());
    return (int) weighting.roundUp(Math.max(wanted, callsAtOnce));
  }

  void write(SectionWriter sections) throws IOException {
    sections.write(
        SECTION,
        out -> {
          out.flag(maximizing);
          variables.all().writeStart(out);
          out.integer(seed);
          mode.write(out);
          out.integer(chosenSize);
          weighting.write(out);
          variables.all().writeRanges(out);
          out.flag(noisy);
          out.flag(variables.fixed().count() > 0);
        });
    Choices.write(sections, variables.all());
    if (isAsynchronous()) {
      sections.write(ASYNCHRONY, out -> out.integer(callsAtOnce));
    }
  }

  static Setup read(Sections sections) throws IOException {
    int[] choices = Choices.read(sections);
    int callsAtOnce =
        sections.readIfKnown(ASYNCHRONY, in -> in.smallCount("callsAtOnce")).orElse(0);
    return sections.read(SECTION, in -> readFields(in, choices, callsAtOnce));
  }

  private static Setup readFields(Input in, int[] choices, int callsAtOnce) throws IOException {
    boolean maximizing = in.flag("maximizing");
    Domain unbounded = Domain.readStart(in);
    long seed = in.integer();
    Mode mode = Mode.read(in);
    int chosenSize = in.smallCount("populationSize");
    Weighting weighting = Weighting.read(in);
    Domain all = Choices.restore(unbounded.readRanges(in), choices);
    all.check(Kernel.MIN_SIGMA, Kernel.MAX_SIGMA);
    boolean noisy = in.flag("noisy");
    // The distribution of a search from before release 0.3.0 spans its fixed variables too.
    Variables variables =
        in.flag("fixed variables taken out")
            ? Variables.of(all)
            : new Variables(all, FixedVariables.NONE, all);
    return new Setup(maximizing, variables, seed, mode, chosenSize, weighting, noisy, callsAtOnce);
  }
}
