package io.snes.ranking;

import static io.snes.kernel.Elementary.clamp;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * One constraint's share of the {@link Lagrangian}: multiplier * e + weight / 2 * e^2, where e is
 * how far a candidate lies past the limit. Inside the limit the term falls to its least, and stays
 * there.
 *
 * <p>Lengths are in standard deviations of the constraint over the generation, so its units do not
 * matter. An equality is a band with two limits, and its multiplier may have either sign.
 */
final class PenaltyTerm {
  /** The share of the classic step, weight * e, that the multiplier takes in one generation. */
  private static final double OFFSET_RATE = 0.1;

  /**
   * The most that the multiplier may spread the merits, as a multiple of the costs' spread. At an
   * optimum that is about 1. A multiplier that was learned where its constraint is nearly flat is
   * far too large elsewhere, and would throw the search from one side of the box to the other.
   */
  private static final double MAX_PULL = 1000;

  // The weight is too low if the best candidate lies more than this far outside. That happens where
  // the cost falls ever faster past the limit, as minus the product of x does outside a sphere. The
  // weight then doubles, up to this multiple of the usual one, and otherwise slowly shrinks back.
  private static final double TOLERATED_VIOLATION = 2;
  private static final double MAX_BOOST = 10;
  private static final double BOOST_DECAY = 0.95;

  /** In units of cost per unit of the constraint. */
  private double multiplier;

  private double boost = 1;

  // Of this generation.
  private final Column excesses = new Column();
  private double mean;
  private double deviation;
  private double width;

  /** Takes the values of constraint j in the first n candidates, whose costs have this spread. */
  void measure(Evaluation[] candidates, int n, int j, double costSpread) {
    excesses.resize(n);
    for (int k = 0; k < n; k++) {
      excesses.set(k, Math.max(candidates[k].excess(j), -Lagrangian.LARGEST));
    }
    mean = excesses.centre();
    deviation = excesses.deviation();
    width = candidates[0].width(j);
    if (Math.abs(multiplier) * deviation > MAX_PULL * costSpread) {
      multiplier = Math.copySign(MAX_PULL * costSpread / deviation, multiplier);
    }
  }

  boolean isActive() {
    return multiplier != 0;
  }

  /** Adds the linear part of this term to each candidate's value. */
  void addLinearPart(Column values) {
    values.addMultiple(multiplier, excesses);
  }

  /**
   * Adds this term to each candidate's penalty.
   *
   * @param margin how far the limits are drawn in
   */
  void addTo(double[] penalties, double usualWeight, double margin) {
    if (deviation == 0) {
      return;
    }
    double weight = boost * usualWeight;
    double pull = multiplier * deviation;
    double reach = pull / weight;
    double upper = upperLimit(margin);
    double lower = lowerLimit(margin);
    double perDeviation = 1 / deviation;
    for (int k = 0; k < excesses.size(); k++) {
      double z = excesses.get(k) * perDeviation;
      double e = z - Math.max(lower, Math.min(upper, z + reach));
      penalties[k] += e * (pull + weight / 2 * e);
    }
  }

  /** Adapts the weight to where the candidate with the best merit lies. */
  void adaptWeight(int winner, double margin) {
    if (deviation == 0) {
      return;
    }
    double z = excesses.get(winner) / deviation;
    double violation = Math.max(z - upperLimit(margin), lowerLimit(margin) - z);
    boost = clamp(boost * (violation > TOLERATED_VIOLATION ? 2 : BOOST_DECAY), 1, MAX_BOOST);
  }

  /**
   * Moves the multiplier so that it cancels the slope of the cost across the limit, and brings the
   * candidates' average onto the limit.
   *
   * @param linear the costs plus the linear parts of all terms. It takes the multiplier's change,
   *     so that the next term cancels only the slope that this one leaves.
   * @param slopeRate the share of the measured slope to cancel
   */
  void adaptMultiplier(Column linear, double slopeRate, double usualWeight, double margin) {
    if (deviation == 0) {
      return;
    }
    double upper = upperLimit(margin);
    double lower = lowerLimit(margin);
    if (!isActive() && excesses.isWithin(lower * deviation, upper * deviation)) {
      return;
    }
    double slope = linear.covariance(excesses) / deviation;
    double pull = multiplier * deviation - slopeRate * slope;
    double step = OFFSET_RATE * usualWeight;
    double next = (pull - clamp(pull, step * lower, step * upper)) / deviation;
    linear.addMultiple(next - multiplier, excesses);
    multiplier = next;
  }

  // The limits, measured from the candidates' average. They meet in the middle of a narrow band.

  private double upperLimit(double margin) {
    return (-Math.min(margin * deviation, width / 2) - mean) / deviation;
  }

  private double lowerLimit(double margin) {
    return (Math.min(margin * deviation, width / 2) - width - mean) / deviation;
  }

  void write(Output out) throws IOException {
    out.real(multiplier);
    out.real(boost);
  }

  static PenaltyTerm read(Input in) throws IOException {
    PenaltyTerm term = new PenaltyTerm();
    term.multiplier = in.real();
    term.boost = in.real();
    return term;
  }
}
