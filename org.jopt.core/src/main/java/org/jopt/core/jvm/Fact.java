package org.jopt.core.jvm;

import java.util.Set;
import org.jopt.core.ir.Reference;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Type;

/**
 * What the verifier would know of a local or a stack entry.
 *
 * @param type {@link Scalar#UNKNOWN} where it cannot be used, and {@link Scalar#PTR} for null
 * @param makers the instructions that may have stored or pushed it; a parameter is -1 less its slot
 */
record Fact(Type type, Set<Integer> makers) implements org.objectweb.asm.tree.analysis.Value {
  static final Type NULL = Scalar.PTR;

  Fact(Type type) {
    this(type, Set.of());
  }

  @Override
  public int getSize() {
    return slotsOf(type);
  }

  static int slotsOf(Type type) {
    return type == Scalar.I64 || type == Scalar.F64 ? 2 : 1;
  }

  /** The type of a variable that holds it. */
  static Type declarable(Type type) {
    return type == NULL ? Reference.OBJECT : type;
  }

  static Type join(World world, Type one, Type other) {
    if (one instanceof Reference first && other instanceof Reference second) {
      return world.join(first, second);
    }
    Type rest = one == NULL ? other : other == NULL ? one : Scalar.UNKNOWN;
    return one.equals(other)
        ? one
        : rest instanceof Reference reference ? reference.withNonNull(false) : Scalar.UNKNOWN;
  }
}
