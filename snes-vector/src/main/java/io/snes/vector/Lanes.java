package io.snes.vector;

import static io.snes.vector.Width.BITS;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The types of the kernel's vectors. */
final class Lanes {
  private static final VectorShape SHAPE = VectorShape.forBitSize(BITS);
  static final VectorSpecies<Integer> INTS = SHAPE.withLanes(int.class);
  static final VectorSpecies<Float> FLOATS = SHAPE.withLanes(float.class);
  static final VectorSpecies<Double> DOUBLES = SHAPE.withLanes(double.class);

  /** As many floats as {@link #DOUBLES} has lanes. No shape is narrower than 64 bits. */
  static final VectorSpecies<Float> HALF =
      VectorShape.forBitSize(Math.max(64, BITS / 2)).withLanes(float.class);

  // The exact classes, to cast loads and conversions to. C2 would otherwise guess them from
  // profiles inside the JDK, which other vector code, or mere bad timing, can spoil.
  static final Class<? extends IntVector> INT = IntVector.zero(INTS).getClass();
  static final Class<? extends FloatVector> FLOAT = FloatVector.zero(FLOATS).getClass();
  static final Class<? extends FloatVector> HALF_FLOAT = FloatVector.zero(HALF).getClass();
  static final Class<? extends DoubleVector> DOUBLE = DoubleVector.zero(DOUBLES).getClass();
  static final Class<? extends LongVector> LONG =
      LongVector.zero(SHAPE.withLanes(long.class)).getClass();

  // The two parts of a double's bits.
  static final long SIGN = Long.MIN_VALUE;
  static final long MAGNITUDE = Long.MAX_VALUE;

  private Lanes() {}
}
