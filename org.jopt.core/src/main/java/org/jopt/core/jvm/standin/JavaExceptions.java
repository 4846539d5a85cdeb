package org.jopt.core.jvm.standin;

import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What sets a few standard exceptions apart. The importer adds the constructors that only hand
 * their arguments on.
 */
@SuppressWarnings("serial")
final class JavaExceptions {
  private JavaExceptions() {}

  static class JavaAssertionError extends Error {
    JavaAssertionError(@Nullable Object detail) {
      super(String.valueOf(detail));
      if (detail instanceof Throwable cause) {
        initCause(cause);
      }
    }

    JavaAssertionError(boolean detail) {
      super(String.valueOf(detail));
    }

    JavaAssertionError(char detail) {
      super(String.valueOf(detail));
    }

    JavaAssertionError(int detail) {
      super(String.valueOf(detail));
    }

    JavaAssertionError(long detail) {
      super(String.valueOf(detail));
    }
  }

  static class JavaExceptionInInitializerError extends LinkageError {
    JavaExceptionInInitializerError() {
      initCause(null);
    }

    JavaExceptionInInitializerError(@Nullable String message) {
      super(message, null);
    }

    JavaExceptionInInitializerError(@Nullable Throwable thrown) {
      super(null, thrown);
    }

    @Nullable Throwable getException() {
      return super.getCause();
    }
  }

  static class JavaClassNotFoundException extends ReflectiveOperationException {
    JavaClassNotFoundException() {
      super(null, null);
    }

    JavaClassNotFoundException(@Nullable String message) {
      super(message, null);
    }

    @Nullable Throwable getException() {
      return super.getCause();
    }
  }

  static class JavaIndexOutOfBoundsException extends RuntimeException {
    JavaIndexOutOfBoundsException(int index) {
      this((long) index);
    }

    JavaIndexOutOfBoundsException(long index) {
      super("Index out of range: ".concat(String.valueOf(index)));
    }
  }

  static class JavaArrayIndexOutOfBoundsException extends IndexOutOfBoundsException {
    JavaArrayIndexOutOfBoundsException(int index) {
      super("Array index out of range: ".concat(String.valueOf(index)));
    }
  }

  static class JavaStringIndexOutOfBoundsException extends IndexOutOfBoundsException {
    JavaStringIndexOutOfBoundsException(int index) {
      super("String index out of range: ".concat(String.valueOf(index)));
    }
  }

  static class JavaUncheckedIoException extends RuntimeException {
    JavaUncheckedIoException(@Nullable String message, IOException cause) {
      super(message, Objects.requireNonNull(cause));
    }

    JavaUncheckedIoException(IOException cause) {
      super(Objects.requireNonNull(cause));
    }

    @Override
    public @Nullable IOException getCause() {
      return (IOException) super.getCause();
    }
  }

  /** The methods of what a check throws, whose message is up to the JVM. Null would be wrong. */
  static class FailedCheck extends RuntimeException {
    @Override
    public native String getMessage();

    /** Wrapping it in another exception asks for this, and must not stop the program. */
    @Override
    public String toString() {
      return JavaString.unknown();
    }
  }

  static class ZeroDivisor extends ArithmeticException {
    @Override
    public String getMessage() {
      return "/ by zero";
    }
  }
}
