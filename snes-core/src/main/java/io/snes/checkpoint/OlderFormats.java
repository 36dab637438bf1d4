package io.snes.checkpoint;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;

/**
 * The one reader of formats 1 and 2, which have no sections. It walks through a file's words in the
 * order in which they were written, and deals them out to the sections that hold them today. The
 * state of the stop rules and of a check under way is passed over, and starts afresh.
 */
final class OlderFormats {
  private static final Section SETTINGS = new Section("settings", 1);
  private static final Section LIMITS = new Section("limits", 1);
  private static final Section GAUSSIAN = new Section("gaussian", 1);
  private static final Section RULE = new Section("rule", 1);
  private static final Section BEST = new Section("best", 1);
  private static final Section COUNTS = new Section("counts", 1);
  private static final Section STRATEGY = new Section("strategy", 1);
  private static final Section SCALES = new Section("scales", 1);
  private static final Section START = new Section("start", 1);
  private static final Section PENDING = new Section("pending", 1);
  private static final Section OUTDATED = new Section("outdated", 1);
  private static final Section ENDING = new Section("ending", 1);
  private static final Section REPORT = new Section("report", 1);
  private static final Section ESTIMATE = new Section("estimate", 1);

  // The numbers of the modes.
  private static final long CLASSIC = 0;
  private static final long ACCELERATED = 1;
  private static final long CORRELATED = 2;

  // The numbers of the kinds of population that can wait for its tell.
  private static final long NONE = 0;
  private static final long SAMPLE_OF_FORMAT_1 = 1;
  private static final long SAMPLE = 2;

  private static final int BLOCK = 1024;
  private static final int MAX_DIMENSION_OF_MODEL = 50;

  private final Sections sections;
  private final Input in;
  private final boolean format1;
  private final long end;

  /** The offset of the first word that no section has taken yet. */
  private long dealt;

  // What the layout of later parts depends on.
  private int dimension;
  private long mode;
  private long directions;
  private long firstSize;
  private boolean noisy;

  private OlderFormats(SeekableByteChannel file, long offset, int format) throws IOException {
    this.sections = new Sections(file);
    this.end = file.size();
    this.in = new Input(sections.range(offset, end - offset), end - offset);
    this.format1 = format == 1;
    this.dealt = offset;
  }

  /** Finds the sections of a file whose words begin at an offset. */
  static Sections index(SeekableByteChannel file, long offset, int format) throws IOException {
    OlderFormats reader = new OlderFormats(file, offset, format);
    reader.settings();
    reader.limits();
    reader.distribution();
    reader.bestAndCounts();
    reader.strategy();
    reader.timeAndStart();
    reader.pendingPopulation();
    reader.ending();
    reader.report();
    reader.in.checkEnd();
    return reader.sections;
  }

  private void settings() throws IOException {
    words(1); // The direction.
    dimension = in.skipReals("start");
    arrays(1); // Sigma.
    words(1); // The seed.
    mode();
    long chosenSize = in.integer();
    words(3); // The two rates and the curve.
    int utilities = in.skipReals("utilities");
    long usualSize = 4 + (long) (3 * StrictMath.log(dimension));
    firstSize = utilities > 0 ? utilities : chosenSize > 0 ? chosenSize : usualSize;
    arrays(2); // The bounds.
    if (format1) {
      give(SETTINGS, 0, 0, 0);
    } else {
      arrays(2); // The integers and the log scales.
      noisy = in.flag("noisy");
    }
    give(SETTINGS, 0); // Fixed variables are part of the distribution.
  }

  private void mode() throws IOException {
    mode = in.upTo(CORRELATED, "mode");
    directions = mode == CORRELATED ? in.integer() : 0;
  }

  private void limits() throws IOException {
    words(9); // The target, three budgets, restarts, the range of sigma and two tolerances.
    wordOfFormat2(LIMITS); // The resolution.
    words(7); // The patience, the window, and a flag for each of five rules.
    give(LIMITS);
  }

  private void distribution() throws IOException {
    if (format1) {
      give(GAUSSIAN, mode);
    } else {
      mode();
    }
    arrays(2);
    give(GAUSSIAN);
    if (mode == CORRELATED) {
      correlatedRule();
    } else if (mode == ACCELERATED || format1) {
      path();
    }
    if (mode == CLASSIC) {
      passOver(); // Format 1 has an empty path here.
    }
    give(RULE);
  }

  private void path() throws IOException {
    arrays(1);
    words(1);
  }

  /** The correlations and directions are kept, and so is a proposal that may be waiting. */
  private void correlatedRule() throws IOException {
    give(RULE, 0, 0, 1); // Sigma has no trend yet, and correlations are being learned.
    path();
    path();
    give(RULE);
    words(1); // Whether the second path had stalled.
    passOver();
    arrays(2); // The first mean and sigma.
    if (directions == dimension) {
      give(RULE, 0); // No single trial has been drawn.
      arrays(dimension + 1L); // The factor, and its narrowest direction.
      arrays(dimension + 1L); // The change that has been gathered.
      words(1);
      if (dimension <= MAX_DIMENSION_OF_MODEL) {
        quadraticModel();
      }
    } else {
      passOver();
      long blocks = (dimension - 1L) / BLOCK + 1;
      long inUse = in.smallCount("directions in use");
      arrays(1 + blocks + blocks * inUse); // The variances, units and directions.
      give(RULE, 0); // No generation has been gathered since they changed.
      arrays(blocks * inUse + blocks);
      words(2);
      passOver();
    }
  }

  private void quadraticModel() throws IOException {
    give(
        RULE,
        new long[dimension + 5]); // An archive of empty rows, and three numbers of its last fit.
    words(1);
    arrays(dimension + 1L);
    words(1);
    passOver();
    words(2);
    arrays(2); // The proposal.
  }

  private void bestAndCounts() throws IOException {
    best(BEST);
    words(2); // The generations and evaluations.
    wordOfFormat2(COUNTS); // Whether a call has confirmed the result.
    give(COUNTS);
  }

  private void best(Section section) throws IOException {
    arrays(1);
    words(1);
    if (format1) {
      give(section, 0);
    } else {
      arrays(1); // The constraints.
    }
    give(section);
  }

  private void strategy() throws IOException {
    int restarts = in.smallCount("restarts made");
    if (format1) {
      long size = firstSize;
      for (int r = 0; r < restarts && size <= 1 << 19; r++) {
        size *= 2;
      }
      give(STRATEGY, size, 0);
      return;
    }
    words(1); // The population.
    boolean constrained = in.flag("constrained");
    give(STRATEGY);
    if (constrained) {
      arrays(1);
      give(SCALES);
      arrays(2); // What the ranking had learned, which starts afresh.
      words(8);
      passOver();
    }
    if (noisy) {
      words(9);
      passOver(); // The control of noise starts afresh.
    }
  }

  private void timeAndStart() throws IOException {
    words(1);
    give(COUNTS);
    words(1);
    give(START);
  }

  /**
   * Only a sample, and none of a low rank, is drawn today as it was then. Any other is outdated.
   */
  private void pendingPopulation() throws IOException {
    long kind = in.count("asked");
    passOver();
    if (kind == NONE) {
      return;
    }
    if (kind == SAMPLE_OF_FORMAT_1) {
      give(OUTDATED, 1);
      return;
    }
    words(1); // Whether one of its points has become the best.
    int size = in.length("scores");
    for (int k = 0; k < size; k++) {
      words(2); // Whether the call has finished, and its value.
      arrays(1); // Its constraints.
    }
    if (kind == SAMPLE && (mode != CORRELATED || directions == dimension)) {
      give(PENDING, 0); // No candidate has a second trial.
    } else {
      passOver();
      give(OUTDATED, 2);
    }
  }

  private void ending() throws IOException {
    words(11); // The stop rules.
    if (!format1) {
      words(8);
      words(in.flag("unresolved") ? 3 : 0);
      check();
    }
    boolean ended = !format1 && in.flag("ended");
    passOver();
    if (ended) {
      words(2); // The finding, and the best cost at that time.
      give(ENDING);
    }
  }

  private void check() throws IOException {
    words(4);
    arrays(1);
    words(2);
    if (in.flag("probing")) {
      arrays(1);
      words(4);
      arrays(4);
      words(2);
    }
    if (in.flag("returning")) {
      arrays(1);
      words(2);
      arrays(2);
      words(3);
    }
  }

  private void report() throws IOException {
    if (format1) {
      return;
    }
    words(4); // What is known of noise, whether a seed was read, and the best point's trial.
    arrays(1); // The last generation's costs.
    give(REPORT);
    int calls = in.skipReals("the costs of an estimate");
    give(ESTIMATE);
    boolean infeasible = 2 * in.count("feasible calls") <= calls && calls > 0;
    passOver();
    give(ESTIMATE, infeasible ? 1 : 0, 0, 0); // The averages of the constraints were not kept.
    words(3); // The planned calls, when the next estimate is due, and whether the mean failed.
    if (in.flag("recent")) {
      best(ESTIMATE);
    }
    give(ESTIMATE, 0, 0, 0, 0, 0, 0, 0); // Nor was anything else of the last generation.
  }

  private void words(long count) throws IOException {
    in.skip(count);
  }

  private void arrays(long count) throws IOException {
    for (long done = 0; done < count; done++) {
      in.skipReals("an array");
    }
  }

  /** Takes a word that format 1 lacks, where it stands for zero. */
  private void wordOfFormat2(Section section) throws IOException {
    if (format1) {
      give(section, 0);
    } else {
      words(1);
    }
  }

  /** Gives a section the words that were walked through since the last call, and then some more. */
  private void give(Section section, long... more) {
    sections.append(section, dealt, end - in.bytesLeft() - dealt);
    sections.appendWords(section, more);
    passOver();
  }

  private void passOver() {
    dealt = end - in.bytesLeft();
  }
}
