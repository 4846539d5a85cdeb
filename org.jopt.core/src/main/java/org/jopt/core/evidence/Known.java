package org.jopt.core.evidence;

import org.jopt.core.ir.Reference;
import org.jopt.core.ir.Type;
import org.jopt.core.symbols.Hierarchy;
import org.jspecify.annotations.Nullable;

/**
 * What a value's own definition says of it.
 *
 * @param type null if the value is null
 * @param exact whether it was made as this very type
 */
record Known(@Nullable Reference type, boolean exact) {
  static final Known NULL = new Known(null, false);

  static Known declared(Type declared, boolean exact) {
    return new Known(
        declared instanceof Reference type ? type.withCompressed(false) : Reference.OBJECT, exact);
  }

  boolean proves(Claim claim, Hierarchy hierarchy) {
    if (type == null) {
      return claim.kind() != Claim.Kind.NON_NULL;
    }
    return switch (claim.kind()) {
      case NON_NULL -> type.nonNull();
      case HAS_TYPE -> hierarchy.isAssignable(type, claim.type());
      case EXACT_TYPE ->
          type.withNonNull(false).equals(claim.type()) && (exact || hierarchy.hasNoSubtype(type));
    };
  }

  /** A claim about a type can only be refuted of a value that is known not to be null. */
  boolean refutes(Claim claim, Hierarchy hierarchy) {
    if (type == null || claim.kind() == Claim.Kind.NON_NULL) {
      return type == null && claim.kind() == Claim.Kind.NON_NULL;
    }
    Reference mine = type.withNonNull(false);
    Reference claimed = claim.type();
    if (!type.nonNull() || !hierarchy.isFullyKnown(mine) || !hierarchy.isFullyKnown(claimed)) {
      return false;
    }
    if (exact) {
      return !proves(claim, hierarchy);
    }
    return claim.kind() == Claim.Kind.EXACT_TYPE
        ? !hierarchy.isAssignable(claimed, mine)
        : !hierarchy.mayOverlap(mine, claimed);
  }

  /** What is known, and why that is not enough for this kind of claim. */
  String describe(Claim.Kind kind) {
    if (type == null) {
      return "may be unassigned";
    }
    if (exact) {
      return "is made as " + type.withNonNull(false);
    }
    return "is declared "
        + type
        + switch (kind) {
          case NON_NULL -> ", which admits null";
          case EXACT_TYPE -> ", which does not fix its class";
          case HAS_TYPE -> "";
        };
  }
}
