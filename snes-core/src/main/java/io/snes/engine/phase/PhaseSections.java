package io.snes.engine.phase;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Reading;
import io.snes.stopping.Lengths;
import io.snes.stopping.NeighbourSearch;
import io.snes.stopping.ReturnTest;
import io.snes.stopping.probes.LocalCheck;
import java.io.IOException;

/**
 * Saves a phase. An ending and a sample that waits for its values have sections of their own, which
 * every later release reads. The rest is the state of heuristics: without it, a search samples.
 */
public final class PhaseSections {
  /** The kinds of phase that are saved. A change to one of them needs a new version of PHASE. */
  enum Kind {
    SAMPLING_OR_DONE,
    REPEATING,
    PROBING,
    TRYING_NEIGHBOURS,
    RETURNING,
    WARM_STARTING,
    MEASURING_NOISE,
    ESTIMATING,
    DESCENDING,
    CHALLENGING,
    RETESTING
  }

  private static final Section PHASE = new Section("phase", 1);
  private static final Section ENDING = new Section("ending", 1);
  private static final Section PENDING_SAMPLE = new Section("pending", 1);

  /** Any other population that waits for its values. It is of no use without its phase. */
  private static final Section PENDING_PROBES = new Section("probes", 1);

  /** What the objective has read of either kind of population. Formats 1 and 2 did not hold it. */
  private static final Section READING = new Section("reading", 1);

  private PhaseSections() {}

  public static void write(SectionWriter sections, Phase phase) throws IOException {
    Phase saved = phase instanceof SingleCall call ? call.interrupted : phase;
    sections.write(PHASE, saved::write);
    Phase main = saved instanceof Interruption interruption ? interruption.interrupted : saved;
    if (main instanceof Done done) {
      sections.write(ENDING, done::writeEnding);
    }
    if (saved.isOpen()) {
      sections.write(sectionOfPopulation(saved), saved.round::write);
      sections.write(READING, saved.round.reading()::write);
    }
  }

  public static Phase read(Sections sections, SearchState state) throws IOException {
    Phase plain =
        sections
            .<Phase>readIfKnown(ENDING, in -> Done.readEnding(in, state))
            .orElseGet(() -> new Sampling(state));
    Phase phase = sections.readIfKnown(PHASE, in -> read(in, plain)).orElse(plain);
    sections.fillIfKnown(sectionOfPopulation(phase), phase.round::read);
    if (phase.isOpen()) {
      sections.readIfKnown(READING, Reading::read).ifPresent(phase.round::restore);
    }
    return phase;
  }

  private static Section sectionOfPopulation(Phase phase) {
    return phase instanceof Sampling ? PENDING_SAMPLE : PENDING_PROBES;
  }

  private static Phase read(Input in, Phase plain) throws IOException {
    SearchState state = plain.state;
    Lengths lengths = state.check().lengths();
    return switch (in.choice(Kind.values(), "phase")) {
      case SAMPLING_OR_DONE -> plain;
      case DESCENDING -> Descending.read(in, state);
      case REPEATING -> Repeating.read(in, state);
      case PROBING -> new Probing(state, LocalCheck.read(in, lengths));
      case TRYING_NEIGHBOURS -> new TryingNeighbours(state, NeighbourSearch.read(in, lengths));
      case RETURNING -> new Returning(state, ReturnTest.read(in, lengths));
      case WARM_STARTING -> new WarmStarting(state, LocalCheck.read(in, lengths));
      case RETESTING -> Retesting.read(in, state);
      case CHALLENGING -> Challenging.read(in, read(in, plain));
      case MEASURING_NOISE -> new MeasuringNoise(read(in, plain));
      case ESTIMATING -> Estimating.read(in, rest -> read(rest, plain));
    };
  }
}
