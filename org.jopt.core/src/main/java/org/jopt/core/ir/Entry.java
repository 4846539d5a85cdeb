package org.jopt.core.ir;

import java.util.List;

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
