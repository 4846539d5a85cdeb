package org.jopt.core.passes.fold;

import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Value;
import org.jspecify.annotations.Nullable;

/** Conversions that follow each other, as C's promotions to {@code int} leave them. */
final class ConversionRules {
  private static final String ONE_WILL_DO = "one conversion does the work of two";
  private static final String UNDONE = "it undoes the conversion before it";

  private ConversionRules() {}

  static @Nullable Simpler apply(Instruction conversion, Producers producers) {
    Value value = conversion.value(0);
    if (conversion.opcode() == Opcode.SEXT && producers.isNonNegative(value)) {
      return Simpler.as(conversion, Opcode.ZEXT, value + " is never negative", value);
    }
    Instruction inner = producers.of(value);
    if (inner == null || inner.values().size() != 1) {
      return null;
    }
    Value source = inner.values().get(0);
    boolean sameType = source.type().equals(conversion.type());
    return switch (conversion.opcode()) {
      case SEXT, ZEXT -> widening(conversion, inner, producers);
      case TRUNC -> narrowing(conversion, inner);
      case BITCAST ->
          inner.opcode() == Opcode.BITCAST && sameType
              ? Simpler.copy(conversion, source, UNDONE)
              : null;
      case FCONV ->
          inner.opcode() == Opcode.FCONV && sameType && source.type() == Scalar.F32
              ? Simpler.copy(conversion, source, UNDONE)
              : null;
      default -> null;
    };
  }

  private static @Nullable Simpler widening(
      Instruction outer, Instruction inner, Producers producers) {
    Value source = inner.values().get(0);
    if (inner.opcode() == outer.opcode()) {
      return Simpler.as(outer, outer.opcode(), ONE_WILL_DO, source);
    }
    if (outer.opcode() == Opcode.ZEXT
        && inner.opcode() == Opcode.TRUNC
        && source.type().equals(outer.type())
        && producers.isReadOnce(inner)) {
      Constant mask = Constant.of(outer.type(), PossibleBits.all(inner.type()));
      return Simpler.as(outer, Opcode.AND, "the two conversions are a mask", source, mask);
    }
    return null;
  }

  private static @Nullable Simpler narrowing(Instruction outer, Instruction inner) {
    Opcode first = inner.opcode();
    if (first != Opcode.SEXT && first != Opcode.ZEXT && first != Opcode.TRUNC) {
      return null;
    }
    Value source = inner.value(0);
    if (source.type().equals(outer.type())) {
      return Simpler.copy(outer, source, UNDONE);
    }
    if (source.type() == Scalar.CHAR) {
      return null;
    }
    boolean narrows = source.type().size() > outer.type().size();
    return Simpler.as(outer, narrows ? Opcode.TRUNC : first, ONE_WILL_DO, source);
  }
}
