package org.jopt.core.llvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Value;

/** Rotates, reverses and counts the bits of integers of any width. */
final class BitTricks {
  /** Every other bit, pair of bits and group of four. */
  private static final long[] ALTERNATING = {
    0x5555555555555555L, 0x3333333333333333L, 0x0F0F0F0F0F0F0F0FL
  };

  private final LineCode code;
  private final Integers integers;

  BitTricks(LineCode code, Integers integers) {
    this.code = code;
    this.integers = integers;
  }

  /** Shifts the high value and the low one as a whole, and keeps the half that it moves toward. */
  List<Value> funnel(
      boolean left, LlvmType.Int type, List<Value> high, List<Value> low, List<Value> count) {
    int width = type.width();
    if (width == 1) {
      return left ? high : low;
    }
    if (high.equals(low) && type.partCount() == 1 && type.spareBits() == 0) {
      Value places = left ? count.get(0) : code.apply(Opcode.NEG, count.get(0));
      Value shown = places instanceof Constant ? code.apply(Opcode.AND, places, width - 1) : places;
      return List.of(code.apply(Opcode.ROTL, high.get(0), shown));
    }
    List<Value> places =
        Integer.bitCount(width) == 1
            ? integers.binary("and", type, count, width - 1)
            : integers.binary("urem", type, count, width);
    List<Value> rest = integers.binary("sub", type, type.constant(width - 1), places);
    String back = left ? "lshr" : "shl";
    List<Value> kept = integers.binary(left ? "shl" : "lshr", type, left ? high : low, places);
    List<Value> entering = integers.binary(back, type, left ? low : high, 1);
    return integers.binary("or", type, kept, integers.binary(back, type, entering, rest));
  }

  List<Value> swapBytes(LlvmType.Int type, List<Value> value) {
    return mirrored(type, value, limb -> code.apply(Opcode.BSWAP, limb));
  }

  List<Value> reverse(LlvmType.Int type, List<Value> value) {
    return mirrored(type, value, this::reverseLimb);
  }

  private Value reverseLimb(Value limb) {
    Value bits = code.apply(Opcode.BSWAP, limb);
    for (int i = 0; i < ALTERNATING.length; i++) {
      Value up = code.apply(Opcode.SHL, code.apply(Opcode.AND, bits, ALTERNATING[i]), 1 << i);
      bits = code.apply(Opcode.OR, up, odd(bits, i));
    }
    return bits;
  }

  /** The upper of each two groups of bits, moved down. */
  private Value odd(Value bits, int step) {
    return code.apply(Opcode.AND, code.apply(Opcode.USHR, bits, 1 << step), ALTERNATING[step]);
  }

  private List<Value> mirrored(LlvmType.Int type, List<Value> value, UnaryOperator<Value> ofLimb) {
    List<Value> limbs = new ArrayList<>(integers.unsigned(value));
    limbs.replaceAll(ofLimb);
    Collections.reverse(limbs);
    LlvmType.Int full = new LlvmType.Int(type.width() + type.spareBits());
    return integers.cut(type, integers.binary("lshr", full, limbs, type.spareBits()));
  }

  List<Value> leadingZeros(LlvmType.Int type, List<Value> value) {
    Value count = zeros(Opcode.CLZ, integers.unsigned(value));
    return counted(type, code.apply(Opcode.SUB, count, type.spareBits()));
  }

  List<Value> trailingZeros(LlvmType.Int type, List<Value> value) {
    List<Value> limbs = new ArrayList<>(integers.unsigned(value));
    Collections.reverse(limbs);
    if (type.spareBits() > 0) {
      limbs.set(0, code.apply(Opcode.OR, limbs.get(0), 1L << type.width()));
    }
    return counted(type, zeros(Opcode.CTZ, limbs));
  }

  /** Counts from the last limb, and on into those before it while they are all zero. */
  private Value zeros(Opcode opcode, List<Value> limbs) {
    Value count = code.apply(opcode, limbs.get(0));
    for (Value limb : limbs.subList(1, limbs.size())) {
      Value beyond = code.apply(Opcode.ADD, count, 64);
      count = code.select(code.apply(Opcode.EQ, limb, 0), beyond, code.apply(opcode, limb));
    }
    return count;
  }

  List<Value> population(LlvmType.Int type, List<Value> value) {
    List<Value> limbs = integers.unsigned(value);
    Value total = Constant.of(limbs.get(0).type(), 0);
    for (Value limb : limbs) {
      Value sums = limb;
      for (int i = 0; i < ALTERNATING.length; i++) {
        sums = code.apply(Opcode.ADD, code.apply(Opcode.AND, sums, ALTERNATING[i]), odd(sums, i));
      }
      Value gathered = code.apply(Opcode.MUL, sums, 0x0101010101010101L);
      total =
          code.apply(
              Opcode.ADD, total, code.apply(Opcode.USHR, gathered, 8L * (limb.type().size() - 1)));
    }
    return counted(type, total);
  }

  private List<Value> counted(LlvmType.Int type, Value count) {
    return integers.resize(List.of(count), new LlvmType.Int(8 * count.type().size()), type, false);
  }
}
