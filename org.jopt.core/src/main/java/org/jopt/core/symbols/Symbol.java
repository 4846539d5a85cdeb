package org.jopt.core.symbols;

import org.jopt.core.ir.ConstantSymbol;
import org.jopt.core.ir.Data;
import org.jopt.core.ir.Declaration;
import org.jopt.core.ir.External;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Signature;
import org.jopt.core.ir.Visibility;
import org.jspecify.annotations.Nullable;

/**
 * All that one function may know about an {@code @name}. While the summaries that it looked at stay
 * equal, nothing about the function needs to be worked out again.
 *
 * @param signature null unless it is a function
 * @param size in bytes, for data that the file defines; else zero
 * @param storage that of data; for the rest it says only that they are not thread-local
 */
public record Symbol(
    String name,
    Kind kind,
    @Nullable Signature signature,
    long size,
    Visibility visibility,
    Data.Storage storage) {
  /** What declares it. */
  public enum Kind {
    FUNCTION,
    EXTERNAL_FUNCTION,
    DATA,
    READ_ONLY_DATA,
    EXTERNAL_DATA,
    CONSTANT
  }

  public boolean threadLocal() {
    return storage.isThreadLocal();
  }

  /** The summary of a declaration, or null for a class, whose names are apart. */
  public static @Nullable Symbol of(Declaration declaration) {
    String name = declaration.name();
    if (declaration instanceof Function function) {
      return new Symbol(
          name,
          Kind.FUNCTION,
          function.signature(),
          0,
          function.visibility(),
          Data.Storage.READ_ONLY);
    }
    if (declaration instanceof External external) {
      Signature signature = external.signature();
      return new Symbol(
          name,
          signature == null ? Kind.EXTERNAL_DATA : Kind.EXTERNAL_FUNCTION,
          signature,
          0,
          external.visibility(),
          external.storage());
    }
    if (declaration instanceof Data data) {
      return new Symbol(
          name,
          data.readOnly() ? Kind.READ_ONLY_DATA : Kind.DATA,
          null,
          data.size(),
          data.visibility(),
          data.storage());
    }
    return declaration instanceof ConstantSymbol
        ? new Symbol(name, Kind.CONSTANT, null, 0, Visibility.DEFAULT, Data.Storage.READ_ONLY)
        : null;
  }
}
