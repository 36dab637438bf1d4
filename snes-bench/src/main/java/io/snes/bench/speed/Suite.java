package io.snes.bench.speed;

import static io.snes.bench.speed.Contender.ADAPTER;
import static io.snes.bench.speed.Contender.ASK_TELL;
import static io.snes.bench.speed.Contender.BASELINE;
import static io.snes.bench.speed.Contender.CONSTRAINED;
import static io.snes.bench.speed.Contender.CORRELATED;
import static io.snes.bench.speed.Contender.EIGHT_DIRECTIONS;
import static io.snes.bench.speed.Contender.FLOATS;
import static io.snes.bench.speed.Contender.FULL_CMA_ES;
import static io.snes.bench.speed.Contender.INTEGERS;
import static io.snes.bench.speed.Contender.LOG_SCALE;
import static io.snes.bench.speed.Contender.NOISY;
import static io.snes.bench.speed.Contender.PLAIN_F_BASELINE;
import static io.snes.bench.speed.Contender.PLAIN_F_RUN;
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
  CORRELATIONS(10, 101, 983, 104_729),
  FEATURES(10, 104_729),
  POPULATIONS(983),
  NARROW(9_871),
  STAGES,
  OVERHEADS;

  /** CMA-ES keeps d x d matrices even in diagonal mode. */
  private static final int LARGEST_CMA_ES = 1_000;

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
      case CORRELATIONS ->
          // A small sphere is solved within 150 generations, and eight directions take 128 to fill.
          d <= LARGEST_CMA_ES
              ? compare(
                  new Workload(d, work.size(), d <= 50 ? 50 : 300),
                  List.of(FULL_CMA_ES, CORRELATED))
              : compare(new Workload(d, work.size(), 300), List.of(RUN, EIGHT_DIRECTIONS));
      case FEATURES ->
          compare(work.cutTo(200), List.of(RUN, CONSTRAINED, INTEGERS, LOG_SCALE, NOISY));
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
    contenders.addAll(List.of(PLAIN_F_BASELINE, PLAIN_F_RUN));
    return compare(work, contenders);
  }

  private static List<Comparison> compare(Workload work, List<Contender> contenders) {
    return List.of(new Comparison(work, false, "", contenders));
  }
}
