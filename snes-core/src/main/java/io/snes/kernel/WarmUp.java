package io.snes.kernel;

import io.snes.kernel.KernelWorkload.Call;
import java.lang.System.Logger.Level;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * Calls the vector kernel on dummy data, which makes the JIT compile it, until it is faster than
 * the scalar one or a minute has passed.
 */
final class WarmUp {
  /** The pauses grow, so that these last about a minute, nearly all of it asleep. */
  private static final int ROUNDS = 200;

  private static final double PAUSE_GROWTH = 1.03;
  private static final long FIRST_PAUSE_NANOS = 5_000_000;

  // In one round, a call is timed this often, or for this long.
  private static final int REPEATS = 20;
  private static final long TURN_NANOS = 20_000;

  /** It leaves a tail, since the JIT throws its code away at a branch that it has not seen. */
  private static final int WIDTH = 259;

  /**
   * The JIT compiles a method after some thousands of calls. Empty ones count too, and unlike the
   * others they make no garbage, nor get the Vector API's slow paths compiled first.
   */
  private static final int EMPTY_CALLS = 3_000;

  /** Loops that the JIT vectorises by itself come out level. A boxed one is many times slower. */
  private static final int WORST_RATIO = 2;

  /** Some clocks tick no more often than this. */
  private static final long TICK_NANOS = 100;

  /** An early win may be over a scalar loop that is not compiled yet either. */
  private static final int WINS_IN_A_ROW = 3;

  private WarmUp() {}

  /** Starts a daemon thread, which passes the vector kernel on if it wins, or else logs why not. */
  static void start(Supplier<Set<Operation>> inUse, BiConsumer<Set<Operation>, Kernel> onWin) {
    Thread thread = new Thread(() -> run(inUse, onWin), "snes-warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  private static void run(
      Supplier<Set<Operation>> inUse, BiConsumer<Set<Operation>, Kernel> onWin) {
    Kernel vector = VectorLookup.kernel().orElse(null);
    if (vector == null) {
      // Whoever added the jar expects it to work.
      log(VectorLookup.hasJar() ? Level.WARNING : Level.INFO, VectorLookup.obstacle());
      return;
    }
    Set<Operation> operations = inUse.get();
    if (wins(vector, operations, ROUNDS)) {
      onWin.accept(operations, vector);
    } else {
      log(
          Level.WARNING,
          "The vector kernel was measured to be slower, so this JVM does not compile it to vector"
              + " instructions; remove options that restrict the JIT, or try a newer JDK.");
    }
  }

  /** Says whether a kernel comes to beat the scalar one at these operations, in so many rounds. */
  static boolean wins(Kernel vector, Set<Operation> operations, int rounds) {
    // The other operations may be no faster than the scalar kernel's, but the normals must be.
    Set<Operation> raced = EnumSet.of(Operation.NORMALS);
    raced.addAll(operations);
    List<Call> calls = new KernelWorkload().of(raced);
    double pause = FIRST_PAUSE_NANOS;
    for (int round = 0, wins = 0; round < rounds; round++) {
      wins = winsRound(vector, calls) ? wins + 1 : 0;
      if (wins == WINS_IN_A_ROW) {
        return true;
      }
      LockSupport.parkNanos(wins > 0 ? FIRST_PAUSE_NANOS : (long) pause);
      pause *= PAUSE_GROWTH;
    }
    return false;
  }

  private static boolean winsRound(Kernel vector, List<Call> calls) {
    long lead = 0;
    boolean keepsUp = true;
    for (Call call : calls) {
      for (int i = 0; i < EMPTY_CALLS; i++) {
        call.run(vector, 0);
      }
      long scalarNanos = bestTime(call, Kernels.SCALAR);
      long vectorNanos = bestTime(call, vector);
      lead += scalarNanos - vectorNanos;
      keepsUp &= vectorNanos <= WORST_RATIO * scalarNanos + TICK_NANOS;
    }
    return keepsUp && lead > 0;
  }

  /** The shortest time is the one that other threads disturbed least. */
  private static long bestTime(Call call, Kernel kernel) {
    long best = Long.MAX_VALUE;
    long spent = 0;
    for (int repeat = 0; repeat < REPEATS && spent < TURN_NANOS; repeat++) {
      long began = System.nanoTime();
      call.run(kernel, WIDTH);
      long nanos = System.nanoTime() - began;
      best = Math.min(best, nanos);
      spent += nanos;
    }
    return best;
  }

  private static void log(Level level, String reason) {
    System.getLogger("io.snes").log(level, reason + " Using the scalar kernel.");
  }
}
