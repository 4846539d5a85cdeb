package org.jopt.core.jvm.standin;

import org.jspecify.annotations.Nullable;

class JavaThrowable {
  private @Nullable String message;
  private @Nullable JavaThrowable cause;
  private boolean describedByCause;

  JavaThrowable() {}

  JavaThrowable(String message) {
    this.message = message;
  }

  JavaThrowable(String message, JavaThrowable cause) {
    this.message = message;
    this.cause = cause;
  }

  JavaThrowable(JavaThrowable cause) {
    this.cause = cause;
    describedByCause = true;
  }

  public @Nullable String getMessage() {
    return describedByCause && cause != null ? cause.toString() : message;
  }

  public @Nullable JavaThrowable getCause() {
    return cause;
  }

  /** Nothing that runs can ask for them. */
  public final void addSuppressed(JavaThrowable suppressed) {}
}
