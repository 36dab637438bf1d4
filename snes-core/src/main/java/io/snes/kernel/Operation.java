package io.snes.kernel;

/** The parts of a {@link Kernel} that are warmed up separately, as few searches use them all. */
enum Operation {
  NORMALS,
  SAMPLE,
  SAMPLE_FLOATS,
  SAMPLE_BUNCH,
  SAMPLE_BUNCH_FLOATS,
  FOLD,
  ROUND,
  EXPONENTIATE,
  NARROW,
  GRADIENTS,
  UPDATE,
  ALGEBRA
}
