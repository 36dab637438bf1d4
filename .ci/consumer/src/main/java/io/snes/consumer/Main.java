package io.snes.consumer;

import io.snes.Backend;
import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import java.util.Arrays;

/** A user's program, which .ci/check-consumer starts in every supported way. */
public final class Main {
  private Main() {}

  /** Solves a small problem, and prints the backend and the result. */
  public static void main(String[] args) {
    Snes snes = build(Snes.minimizing(new double[50]).seed(42).target(1e-10));
    Result result = snes.run(x -> Arrays.stream(x).map(v -> (v - 1) * (v - 1)).sum());
    if (result.stopReason() != StopReason.TARGET_REACHED) {
      throw new IllegalStateException("the search failed: " + result);
    }
    System.out.println(snes.backend() + " " + result);
  }

  /** Insists on the vector kernel, since AUTO would leave so short a search to the scalar one. */
  private static Snes build(Snes.Builder builder) {
    try {
      return builder.backend(Backend.VECTOR).build();
    } catch (IllegalStateException unavailable) {
      System.err.println(unavailable.getMessage());
      return builder.backend(Backend.AUTO).build();
    }
  }
}
