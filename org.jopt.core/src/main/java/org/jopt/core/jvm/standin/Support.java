package org.jopt.core.jvm.standin;

import org.jspecify.annotations.Nullable;

/** What bytecode and javac rely on unasked. There is one thread, so a monitor is always free. */
final class Support {
  private static @Nullable JavaPrintStream out;

  private Support() {}

  static JavaPrintStream out() {
    if (out == null) {
      out = new JavaPrintStream();
    }
    return out;
  }

  /** Has no body, so that the program stops with this name. */
  static native char[] messageOfFailedCheck();

  static void monitorEnter(Object lock) {}

  static void monitorExit(Object lock) {}
}
