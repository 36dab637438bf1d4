package io.snes.engine.state;

import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.distribution.Distribution;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The best of the points that the user has handed in, and how they steer the search. Only those
 * that beat a whole generation of the search's own count, so bad or irrelevant points cost nothing.
 *
 * <ul>
 *   <li>A population's worth of such points shows where an earlier search had got to, and the
 *       distribution takes on their spread.
 *   <li>The mean moves towards the best of them, but no farther than a sample could lie.
 *   <li>While the mean is on that point and no sample beats it, sigma is too wide and shrinks, as
 *       in an elitist strategy.
 * </ul>
 */
final class KnownPoints {
  private static final Section SECTION = new Section("known", 1);

  /** The spread is taken from this many points for each candidate, or for each variable. */
  private static final int POINTS_PER_CANDIDATE = 4;

  private static final int MOST_POINTS = 1000;
  private static final long MOST_BYTES = 128L << 20;

  /** The factor on sigma after a generation that the mean has beaten. */
  private static final double SHRINKAGE = 0.25;

  @SuppressWarnings("ArrayRecordComponent") // Known points are never compared for equality.
  private record Known(double[] point, double cost) {}

  /** Best first. */
  private final List<Known> points = new ArrayList<>();

  boolean isEmpty() {
    return points.isEmpty();
  }

  /** Takes a feasible point with a finite cost, for a search whose populations have this size. */
  void add(double[] point, double cost, int size) {
    int place = points.size();
    while (place > 0 && points.get(place - 1).cost() > cost) {
      place--;
    }
    points.add(place, new Known(point, cost));
    long useful = Math.min(MOST_POINTS, (long) POINTS_PER_CANDIDATE * Math.max(size, point.length));
    long affordable = Math.max(1, MOST_BYTES / Double.BYTES / point.length);
    keepBest((int) Math.min(useful, affordable));
  }

  private void keepBest(int count) {
    points.subList(Math.min(count, points.size()), points.size()).clear();
  }

  /**
   * Steers the distribution after an update.
   *
   * @param costs the generation's, with NaN for a candidate that is not feasible
   * @param exact whether a failure to beat a point says that sigma is too wide. It does not if the
   *     value may be luck, or the point may lie on the limit of a constraint.
   * @return whether the distribution has taken on the points' spread
   */
  boolean steer(Distribution distribution, double[] costs, boolean exact) {
    points.removeIf(known -> Arrays.stream(costs).anyMatch(cost -> cost <= known.cost()));
    if (points.isEmpty()) {
      return false;
    }
    double[] best = points.get(0).point();
    if (points.size() >= costs.length) {
      dropProbes();
    }
    if (points.size() >= costs.length) {
      distribution.fitTo(
          points.stream().map(Known::point).toList(),
          points.stream().mapToDouble(Known::cost).toArray());
      keepBest(exact ? 1 : 0);
      return true;
    }
    if (distribution.moveTowards(best) && exact) {
      distribution.setSigma(i -> SHRINKAGE * distribution.sigma(i));
      keepBest(1);
    } else {
      points.remove(0);
    }
    return false;
  }

  /**
   * Drops each point that differs from a better one in only one or two coordinates. Such points are
   * finite differences or sweeps of one variable, and their spread is not that of a search.
   */
  private void dropProbes() {
    List<Known> kept = new ArrayList<>();
    for (Known known : points) {
      if (kept.stream().noneMatch(better -> mostlyAgree(better.point(), known.point()))) {
        kept.add(known);
      }
    }
    points.clear();
    points.addAll(kept);
  }

  private static boolean mostlyAgree(double[] a, double[] b) {
    return IntStream.range(0, a.length).filter(i -> a[i] != b[i]).limit(3).count()
        < Math.min(3, a.length);
  }

  void write(SectionWriter sections) throws IOException {
    if (!isEmpty()) {
      sections.write(
          SECTION,
          out -> {
            out.integer(points.size());
            for (Known known : points) {
              out.reals(known.point());
              out.real(known.cost());
            }
          });
    }
  }

  void read(Sections sections, int d) throws IOException {
    sections.fillIfKnown(
        SECTION,
        in -> {
          for (int left = in.length("known points"); left > 0; left--) {
            points.add(new Known(in.finiteReals("a known point", d), in.real()));
          }
        });
  }
}
