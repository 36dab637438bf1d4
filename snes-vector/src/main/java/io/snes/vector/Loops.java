package io.snes.vector;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;

/** Handles on vector loops, which keep the JIT from inlining one into its caller. */
final class Loops {
  private Loops() {}

  /** Returns a handle on a static method. The JIT would see through one in a static field. */
  static MethodHandle find(Class<?> owner, String name) {
    try {
      for (Method method : owner.getDeclaredMethods()) {
        if (method.getName().equals(name)) {
          return MethodHandles.lookup().unreflect(method);
        }
      }
      throw new NoSuchMethodException(name);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the vector loop " + name + " is missing", e);
    }
  }

  /** The loops throw nothing checked, though a handle's signature says that they may. */
  static RuntimeException unchecked(Throwable e) {
    if (e instanceof Error error) {
      throw error;
    }
    return (RuntimeException) e;
  }
}
