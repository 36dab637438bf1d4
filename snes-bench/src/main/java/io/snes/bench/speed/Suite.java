package io.snes.bench.speed;

import static io.snes.bench.speed.Contender.ADAPTER;
import static io.snes.bench.speed.Contender.ASK_ONE;
import static io.snes.bench.speed.Contender.ASK_TELL;
import static io.snes.bench.speed.Contender.BASELINE;
import static io.snes.bench.speed.Contender.CORRELATED;
import static io.snes.bench.speed.Contender.FLOATS;
import static io.snes.bench.speed.Contender.FULL_CMA_ES;
import static io.snes.bench.speed.Contender.NOISY;
import static io.snes.bench.speed.Contender.PROBES;
import static io.snes.bench.speed.Contender.RUN;
import static io.snes.bench.speed.Contender.SCALAR;
import static io.snes.bench.speed.Contender.TWO_THREADS;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;

/** The tables of the speed command. No size is a multiple of a lane count or of the block. */
enum Suite {
  SIZES(10, 41, 293, 1_201, 17_389, 99_991, 310_019, 1_100_009, 10_000_019),
  INTERFACES(3_301, 57_047),
  SHORT(1_201, 99_991, 1_100_009),
  THREADS(29, 99_991, 1_100_009),
  COLD(4_001),
  CORRELATIONS(10, 101, 17_389),
  FEATURES(10, 5_501),
  POPULATIONS(983),
  NARROW(9_871),
  STAGES,
  OVERHEADS;

  /** Past this, a generation of Hipparchus's CMA-ES takes seconds. */
  private static final int LARGEST_CMA_ES = 200;

  // A smaller gradient is over at once, and a larger one takes too long to come.
  private static final int SMALLEST_PROBES = 100;
  private static final int LARGEST_PROBES = 20_000;

  @SuppressWarnings("ImmutableEnumChecker") // The list is immutable.
  final List<Integer> sizes;

  Suite(Integer... sizes) {
    this.sizes = List.of(sizes);
  }

  /** Returns what this suite compares at one size. It is empty for those in {@link Details}. */
  List<Comparison> plan(int d) {
    Workload work = Workload.of(d, 0);
    return switch (this) {
      case SIZES -> compare(work, List.of(BASELINE, RUN, FLOATS, SCALAR));
      case INTERFACES -> interfaces(work);
      case SHORT ->
          List.of(
              new Comparison(
                  new Workload(d, work.size(), 8), true, "", List.of(BASELINE, RUN, FLOATS)));
      // The mode solves a small sphere within 30 generations.
      case CORRELATIONS ->
          compare(
              work.cutTo(d <= 50 ? 20 : 50),
              d <= LARGEST_CMA_ES
                  ? List.of(RUN, CORRELATED, FULL_CMA_ES)
                  : List.of(RUN, CORRELATED));
      case FEATURES -> features(work.cutTo(100));
      case THREADS -> compare(work, List.of(RUN, TWO_THREADS));
      case POPULATIONS ->
          IntStream.of(1_000, 10_000)
              .mapToObj(
                  size -> new Comparison(Workload.of(d, size), false, "", List.of(BASELINE, RUN)))
              .toList();
      case NARROW ->
          List.of(new Comparison(work, false, "-XX:MaxVectorSize=16", List.of(SCALAR, RUN)));
      case COLD, STAGES, OVERHEADS -> List.of();
    };
  }

  private static List<Comparison> interfaces(Workload work) {
    List<Contender> contenders = new ArrayList<>(List.of(BASELINE, RUN));
    contenders.addAll(EnumSet.range(ASK_TELL, ADAPTER));
    return compare(work, contenders);
  }

  private static List<Comparison> features(Workload work) {
    List<Contender> contenders = new ArrayList<>(List.of(RUN));
    contenders.addAll(EnumSet.range(ASK_ONE, NOISY));
    if (work.d() >= SMALLEST_PROBES && work.d() <= LARGEST_PROBES) {
      contenders.add(PROBES);
    }
    return compare(work, contenders);
  }

  private static List<Comparison> compare(Workload work, List<Contender> contenders) {
    return List.of(new Comparison(work, false, "", contenders));
  }
}
