package org.jopt.core.jvm.standin;

import org.jspecify.annotations.Nullable;

class JavaThrowable {
  private @Nullable String message;
  private @Nullable JavaThrowable cause;
  private boolean describedByCause;

  JavaThrowable() {
    fillInStackTrace();
  }

  JavaThrowable(String message) {
    this();
    this.message = message;
  }

  JavaThrowable(String message, JavaThrowable cause) {
    this();
    this.message = message;
    this.cause = cause;
  }

  JavaThrowable(JavaThrowable cause) {
    this();
    this.cause = cause;
    describedByCause = true;
  }

  public @Nullable String getMessage() {
    return describedByCause && cause != null ? cause.toString() : message;
  }

  public @Nullable JavaThrowable getCause() {
    return cause;
  }

  /** There is no trace, but a subclass may override this. */
  public JavaThrowable fillInStackTrace() {
    return this;
  }

  /** Nothing that runs can ask for them, so only the refusals matter. */
  public final void addSuppressed(@Nullable JavaThrowable suppressed) {
    if (suppressed == this) {
      throw new IllegalArgumentException(
          "Self-suppression not permitted", (Throwable) (Object) this);
    }
    if (suppressed == null) {
      throw new NullPointerException("Cannot suppress a null exception.");
    }
  }
}
