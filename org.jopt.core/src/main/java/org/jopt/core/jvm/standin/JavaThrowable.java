package org.jopt.core.jvm.standin;

import org.jspecify.annotations.Nullable;

class JavaThrowable {
  private @Nullable String message;
  private @Nullable JavaThrowable cause;
  private boolean hasCause;

  JavaThrowable() {
    fillInStackTrace();
  }

  JavaThrowable(@Nullable String message) {
    this();
    this.message = message;
  }

  JavaThrowable(@Nullable String message, @Nullable JavaThrowable cause) {
    this(message, cause, true, true);
  }

  JavaThrowable(@Nullable JavaThrowable cause) {
    this();
    message = cause == null ? null : cause.toString();
    this.cause = cause;
    hasCause = true;
  }

  JavaThrowable(
      @Nullable String message, @Nullable JavaThrowable cause, boolean suppresses, boolean traces) {
    if (traces) {
      fillInStackTrace();
    }
    this.message = message;
    this.cause = cause;
    hasCause = true;
  }

  public @Nullable String getMessage() {
    return message;
  }

  public @Nullable String getLocalizedMessage() {
    return getMessage();
  }

  public @Nullable JavaThrowable getCause() {
    return cause;
  }

  public JavaThrowable initCause(@Nullable JavaThrowable first) {
    if (hasCause) {
      String offered = first == null ? "a null" : first.toString();
      throw new IllegalStateException(
          "Can't overwrite cause with ".concat(offered == null ? "null" : offered),
          (Throwable) (Object) this);
    }
    if (first == this) {
      throw new IllegalArgumentException("Self-causation not permitted", (Throwable) (Object) this);
    }
    cause = first;
    hasCause = true;
    return this;
  }

  /** The importer renames this, so that no program can name it, and overrides it in each class. */
  String className() {
    return "java.lang.Throwable";
  }

  @Override
  public String toString() {
    String detail = getLocalizedMessage();
    return detail == null ? className() : className().concat(": ").concat(detail);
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
