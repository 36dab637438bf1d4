package io.snes.kernel;

/**
 * Logarithm, sine, cosine and exponential from plain arithmetic alone, which give the same bits on
 * every CPU and in every lane. The JDK's own functions do not.
 *
 * <p>The constants are public for the vector kernel, and part of the checkpoint format.
 */
public final class Elementary {
  /** The bits of the float 2^31. */
  public static final int TOP_BITS = (127 + 31) << 23;

  /** The fraction bits of a float. */
  public static final int FRACTION = (1 << 23) - 1;

  /** 2 ln 2 per octave of 2^23 floats. */
  public static final float LOG_PER_FLOAT = 1.3862944f * 0x1p-23f;

  // Minimax fit of -2 ln(1 - f / 2) - 2 f ln 2 over an octave, in powers of 2^23 f.
  public static final float LOG1 = -0.39065522f * 0x1p-23f;
  public static final float LOG2 = 0.2869647f * 0x1p-46f;
  public static final float LOG3 = -0.010166733f * 0x1p-69f;
  public static final float LOG4 = 0.113857254f * 0x1p-92f;

  // Minimax fits for |t| <= 1/4, in powers of t: -sin(2 pi t), and cos(2 pi t) / (t^2 - 1/16).
  public static final float COS1 = -6.28128f;
  public static final float COS3 = 41.09524f;
  public static final float COS5 = -73.58551f;
  public static final float SIN0 = -15.999875f;
  public static final float SIN2 = 59.767307f;
  public static final float SIN4 = -77.93931f;

  /** An update scales sigma by e to at most this power. Sane learning rates stay far below. */
  public static final double MAX_EXPONENT = 64;

  // Taylor's series of exp(x / 1024), in powers of x.
  public static final double ROOT1 = 0x1p-10;
  public static final double ROOT2 = 0x1p-20 / 2;
  public static final double ROOT3 = 0x1p-30 / 6;
  public static final double ROOT4 = 0x1p-40 / 24;
  public static final double ROOT5 = 0x1p-50 / 120;

  /** The exponential of a number up to this magnitude is a normal double. */
  public static final double MAX_LOG = 708;

  /** Adding this rounds a small double to an integer, which lands in the low bits of the sum. */
  public static final double ROUNDER = 0x1.8p52;

  public static final double LN2 = 0.6931471805599453;

  // The numerator of the (5, 5) Pade approximant of exp(r); the denominator is the same in -r.
  public static final double EXP1 = 1.0 / 2;
  public static final double EXP2 = 1.0 / 9;
  public static final double EXP3 = 1.0 / 72;
  public static final double EXP4 = 1.0 / 1008;
  public static final double EXP5 = 1.0 / 30240;

  private Elementary() {}

  /** Returns how many floats lie from x up to 2^31. That is nearly a logarithm of x. */
  static int depth(int bitsOfX) {
    return TOP_BITS - bitsOfX;
  }

  /**
   * Returns -2 ln(x / 2^31) for x in [1, 2^31], within 1.7e-4. The depth is right at every power of
   * two, and a polynomial bends the straight lines between those.
   *
   * @param depth the {@link #depth} of x
   * @param fraction its {@link #FRACTION} bits
   */
  static float minusTwoLog(float depth, float fraction) {
    float bend = (((fraction * LOG4 + LOG3) * fraction + LOG2) * fraction + LOG1) * fraction;
    return bend + depth * LOG_PER_FLOAT;
  }

  /** Returns r cos(2 pi x) for |x| <= 1/2, within 7e-5 r. */
  static float cos(float r, float x) {
    float t = Math.abs(x) - 0.25f;
    float tt = t * t;
    return ((tt * COS5 + COS3) * tt + COS1) * (t * r);
  }

  /**
   * Returns r sin(2 pi x) for |x| <= 1/2, within 1e-5 r. Factoring out its zeros gives the sign.
   */
  static float sin(float r, float x) {
    float t = Math.abs(x) - 0.25f;
    float tt = t * t;
    return ((tt * SIN4 + SIN2) * tt + SIN0) * ((Math.abs(x) - 0.5f) * x * r);
  }

  /**
   * Returns exp(x), as exp(x / 1024)^1024, which the JIT can vectorise. The relative error is below
   * 1e-12 for |x| <= 8, and 1e-7 up to {@link #MAX_EXPONENT}.
   */
  static double quickExp(double x) {
    double root = ((((x * ROOT5 + ROOT4) * x + ROOT3) * x + ROOT2) * x + ROOT1) * x + 1;
    return toThe32nd(toThe32nd(root));
  }

  private static double toThe32nd(double x) {
    double x2 = x * x;
    double x4 = x2 * x2;
    double x8 = x4 * x4;
    double x16 = x8 * x8;
    return x16 * x16;
  }

  /** Returns exp(x) for |x| <= {@link #MAX_LOG}, within a relative 1e-13. */
  public static double exp(double x) {
    double rounded = x * (1 / LN2) + ROUNDER;
    double r = x - (rounded - ROUNDER) * LN2;
    double rr = r * r;
    double even = (rr * EXP4 + EXP2) * rr + 1;
    double odd = ((rr * EXP5 + EXP3) * rr + EXP1) * r;
    long octaves = Double.doubleToRawLongBits(rounded) << 52;
    return Double.longBitsToDouble(
        Double.doubleToRawLongBits((even + odd) / (even - odd)) + octaves);
  }

  /** Returns the nearest float that is finite. */
  public static float toFiniteFloat(double x) {
    float nearest = (float) x;
    return Float.isInfinite(nearest) ? Math.copySign(Float.MAX_VALUE, nearest) : nearest;
  }

  /** Returns x if it is in [min, max], or else the nearer end. */
  public static double clamp(double x, double min, double max) {
    return x < min ? min : x > max ? max : x;
  }
}
