package org.jopt.core.runtime;

import java.util.List;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Signature;
import org.jopt.core.ir.Type;

/** How {@code @main} gets the command line, which its parameters tell. */
public enum Entry {
  /** Each parameter is parsed from one argument. */
  PARSED,
  /** It takes argc and argv. */
  ARGV,
  /** It takes argc, argv and envp, and its program is started and linked as C's are. */
  C;

  public static final List<Type> C_PARAMETERS = List.of(Scalar.I32, Scalar.PTR, Scalar.PTR);

  public static Entry of(Signature main) {
    if (main.parameters().equals(C_PARAMETERS)) {
      return C;
    }
    return main.parameters().equals(C_PARAMETERS.subList(0, 2)) ? ARGV : PARSED;
  }
}
