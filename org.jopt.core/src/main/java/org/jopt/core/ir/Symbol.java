package org.jopt.core.ir;

import org.jspecify.annotations.Nullable;

/**
 * All that one function may know about an {@code @name}. While the summaries that it looked at stay
 * equal, nothing about the function needs to be worked out again.
 *
 * @param signature null unless it is a function
 * @param size in bytes, for data that the file defines; else zero
 */
public record Symbol(
    String name, Kind kind, @Nullable Signature signature, long size, boolean threadLocal) {
  /** What declares it. */
  public enum Kind {
    FUNCTION,
    EXTERNAL_FUNCTION,
    DATA,
    READ_ONLY_DATA,
    EXTERNAL_DATA,
    CONSTANT
  }

  /** The summary of a declaration, or null for a class, whose names are apart. */
  public static @Nullable Symbol of(Declaration declaration) {
    String name = declaration.name();
    if (declaration instanceof Function function) {
      return new Symbol(name, Kind.FUNCTION, function.signature(), 0, false);
    }
    if (declaration instanceof External external) {
      Signature signature = external.signature();
      return new Symbol(
          name,
          signature == null ? Kind.EXTERNAL_DATA : Kind.EXTERNAL_FUNCTION,
          signature,
          0,
          external.isThreadLocal());
    }
    if (declaration instanceof Data data) {
      return new Symbol(
          name,
          data.readOnly() ? Kind.READ_ONLY_DATA : Kind.DATA,
          null,
          data.size(),
          data.isThreadLocal());
    }
    return declaration instanceof ConstantSymbol
        ? new Symbol(name, Kind.CONSTANT, null, 0, false)
        : null;
  }
}
