package org.jopt.core.jvm.standin;

import org.jspecify.annotations.Nullable;

final class JavaIo {
  private JavaIo() {}

  public static void print(@Nullable Object object) {
    Support.out().print(object);
  }

  public static void println(@Nullable Object object) {
    Support.out().println(object);
  }

  public static void println() {
    Support.out().println();
  }
}
