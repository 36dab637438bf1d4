package io.snes;

/** The kernel that does the arithmetic. Both kernels give the same bits. */
public enum Backend {
  /**
   * The faster kernel, by measurement. A JVM's searches begin on the scalar one. Once they have
   * done enough work, a daemon thread warms the vector kernel up, and hands over to it if it is
   * faster. If it is not, or is missing, the reason is logged once.
   */
  AUTO,

  /** Plain loops, on any JVM. */
  SCALAR,

  /**
   * The Vector API from the first generation on, which is very slow until the JIT has compiled it.
   * It needs the snes-vector jar and {@code --add-modules jdk.incubator.vector}.
   */
  VECTOR
}
