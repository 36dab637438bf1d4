package io.snes.kernel;

/**
 * The random words of one search, a pure function of the seed and of their place. They are part of
 * the checkpoint format: docs/random-stream.md specifies them, and shows why they never repeat.
 *
 * <p>Coordinates are cut into blocks. A <em>row</em> is one candidate's normals in one block. A
 * block's rows, end to end, are cut into <em>runs</em> of {@link #BLOCK} normals. Each run has a
 * key of its own, and each word is a hash of that key and of the word's place in the run.
 */
public final class NormalStream {
  /** Coordinates per block: a block's sums and four of its rows fit a 32 KB L1 cache. */
  public static final int BLOCK = 1024;

  /** Words per run. Each makes two normals. */
  public static final int WORDS = BLOCK / 2;

  /** Normals are drawn in groups of one pair for each lane of the widest vector. */
  public static final int GROUP = 32;

  /** No normal is this large in magnitude. */
  public static final double LIMIT = 6.56;

  /** The odd multiplier that scrambles a word. */
  public static final int SCRAMBLER = 0x21f0aaad;

  /** 2^32 over the golden ratio. Its multiples spread the angles of near radii evenly. */
  public static final int GOLDEN = 0x9e3779b9;

  /** An angle is an int, whose whole range makes one turn. */
  public static final float TURNS_PER_UNIT = 0x1p-32f;

  private static final long GAMMA = 0x9e3779b97f4a7c15L;
  private static final long MIX1 = 0xbf58476d1ce4e5b9L;
  private static final long MIX2 = 0x94d049bb133111ebL;
  private static final long KEY_BITS = Long.MAX_VALUE;

  private final long firstSalt;
  private final long secondSalt;
  private final int blocks;

  /** Creates the stream of a search of so many coordinates. */
  public NormalStream(long seed, int dimension) {
    this.firstSalt = splitMix(seed, 0);
    this.secondSalt = splitMix(seed, 1);
    this.blocks = blocks(dimension);
  }

  /** Returns the number of blocks that so many coordinates take. */
  public static int blocks(int dimension) {
    return (dimension - 1) / BLOCK + 1;
  }

  /** Rounds a number of normals up to whole groups. */
  public static int wholeGroups(int count) {
    return (count + GROUP - 1) & -GROUP;
  }

  /** Returns the 63-bit key of a run. Every step can be undone, so no two runs share one. */
  public long key(long generation, int block, int run) {
    // The run grows from the top bit down, so no field limits either d, lambda or the generations.
    long z = (generation * blocks + block) ^ (Long.reverse(run) >>> 1);
    z = (z * GAMMA + firstSalt) & KEY_BITS;
    z = ((z ^ (z >>> 30)) * MIX1 + secondSalt) & KEY_BITS;
    z = ((z ^ (z >>> 27)) * MIX2) & KEY_BITS;
    return z ^ (z >>> 31);
  }

  /** Returns the odd factor that a key holds in its high bits. Its low 32 bits are an addend. */
  public static int factor(long key) {
    return (int) (key >>> 31) | 1;
  }

  /** Returns what stands for each place of a run: the place, below 23 random bits. */
  public static int[] counters() {
    int[] counters = new int[WORDS];
    for (int place = 0; place < WORDS; place++) {
      counters[place] = (int) splitMix(0, place) * WORDS + place;
    }
    return counters;
  }

  /** Returns the word of a counter, under the two parts of a key. */
  public static int word(int counter, int factor, int addend) {
    int x = counter * factor + addend;
    x = (x ^ (x >>> 16)) * SCRAMBLER;
    return x ^ (x >>> 15);
  }

  /** Output number {@code index}, from 0, of SplitMix64 (Steele, Lea and Flood, OOPSLA 2014). */
  public static long splitMix(long seed, long index) {
    long z = seed + (index + 1) * GAMMA;
    z = (z ^ (z >>> 30)) * MIX1;
    z = (z ^ (z >>> 27)) * MIX2;
    return z ^ (z >>> 31);
  }
}
