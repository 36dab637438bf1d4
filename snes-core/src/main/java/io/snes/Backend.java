package io.snes;

/** The kernel that does the arithmetic. Both kernels give the same bits. */
public enum Backend {
  /**
   * The vector kernel where it can run well; otherwise the scalar one, with the reason logged.
   * Generations within a JVM's first 50 million samples go to the scalar kernel anyway, so that a
   * short program does not wait for the JIT to compile the vector one.
   */
  AUTO,

  /** Plain loops, on any JVM. */
  SCALAR,

  /**
   * The Vector API. It needs the snes-vector jar and {@code --add-modules jdk.incubator.vector}.
   */
  VECTOR
}
