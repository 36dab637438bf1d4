package io.snes.kernel;

/** The parts of a {@link Kernel} that are warmed up separately, as few searches use them all. */
enum Operation {
  NORMALS,
  SAMPLE,
  SAMPLE_ROUNDED,
  SAMPLE_FLOATS,
  SAMPLE_FOUR,
  SAMPLE_COLUMNS,
  SAMPLE_COLUMNS_ROUNDED,
  FOLD,
  ROUND,
  EXPONENTIATE,
  NARROW,
  GRADIENTS,
  UPDATE,
  ALGEBRA
}
