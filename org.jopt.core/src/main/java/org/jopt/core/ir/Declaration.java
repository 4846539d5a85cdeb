package org.jopt.core.ir;

import org.jopt.core.source.Comments;
import org.jopt.core.source.Origin;

/** Something at the top level of a file. */
public sealed interface Declaration
    permits Function, External, Data, ConstantSymbol, ClassDeclaration {
  /** The name, without its sigil. */
  String name();

  /** Its first line. */
  Origin origin();

  Comments comments();

  default Visibility visibility() {
    return Visibility.DEFAULT;
  }

  /** Whether an object file keeps the name to itself. */
  default boolean isPrivate() {
    return visibility() == Visibility.PRIVATE;
  }

  /** Whether it is data of which each thread has its own copy. */
  default boolean isThreadLocal() {
    return false;
  }
}
