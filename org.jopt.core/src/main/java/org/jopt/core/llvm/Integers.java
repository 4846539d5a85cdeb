package org.jopt.core.llvm;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.TwoResults;
import org.jopt.core.ir.Value;
import org.jopt.core.source.InputException;

/** LLVM's operations on integers of any width, in terms of {@link Limbs}. */
final class Integers {
  private static final Map<String, Opcode> PREDICATES =
      Map.of(
          "eq",
          Opcode.EQ,
          "ne",
          Opcode.NE,
          "slt",
          Opcode.LT,
          "sle",
          Opcode.LE,
          "sgt",
          Opcode.GT,
          "sge",
          Opcode.GE,
          "ult",
          Opcode.ULT,
          "ule",
          Opcode.ULE,
          "ugt",
          Opcode.UGT,
          "uge",
          Opcode.UGE);

  private final LineCode code;
  private final Limbs limbs;
  private final Routines routines;

  Integers(LineCode code, Routines routines) {
    this.code = code;
    this.limbs = new Limbs(code);
    this.routines = routines;
  }

  LlvmType.Int require(LlvmType type) {
    if (type instanceof LlvmType.Int integer) {
      return integer;
    }
    Leaf.of(type, code.origin());
    throw new InputException(code.origin(), "expected an integer here, not " + type);
  }

  List<Value> binary(String opcode, LlvmType.Int type, List<Value> left, List<Value> right) {
    return switch (opcode) {
      case "and" -> limbs.each(Opcode.AND, left, right);
      case "or" -> limbs.each(Opcode.OR, left, right);
      case "xor" ->
          type.width() == 1 && right.equals(type.constant(1))
              ? List.of(code.apply(Opcode.NOT, left.get(0)))
              : limbs.each(Opcode.XOR, left, right);
      case "add" -> cut(type, limbs.sum(Opcode.ADD, unsigned(left), unsigned(right)));
      case "sub" -> cut(type, limbs.sum(Opcode.SUB, unsigned(left), unsigned(right)));
      case "mul" -> cut(type, limbs.product(unsigned(left), unsigned(right)));
      case "shl" -> cut(type, limbs.shift(Opcode.SHL, unsigned(left), unsigned(right).get(0)));
      case "lshr" ->
          fitting(type, limbs.shift(Opcode.USHR, unsigned(left), unsigned(right).get(0)));
      case "ashr" -> cut(type, limbs.shift(Opcode.SHR, signed(type, left), unsigned(right).get(0)));
      case "udiv" ->
          fitting(type, divide(Opcode.UDIV, "__udivti3", unsigned(left), unsigned(right)));
      case "urem" ->
          fitting(type, divide(Opcode.UREM, "__umodti3", unsigned(left), unsigned(right)));
      case "sdiv" ->
          cut(type, divide(Opcode.DIV, "__divti3", signed(type, left), signed(type, right)));
      case "srem" ->
          cut(type, divide(Opcode.REM, "__modti3", signed(type, left), signed(type, right)));
      default -> throw new InputException(code.origin(), opcode + " does not work on " + type);
    };
  }

  List<Value> binary(String opcode, LlvmType.Int type, List<Value> left, long right) {
    return binary(opcode, type, left, type.constant(right));
  }

  private List<Value> divide(Opcode opcode, String routine, List<Value> left, List<Value> right) {
    if (left.size() == 1) {
      return limbs.each(opcode, left, right);
    } else if (left.size() > 2) {
      throw Unsupported.WIDE_INTEGERS.at(code.origin(), "a division of more than 128 bits");
    }
    List<Value> both = List.of(left.get(0), left.get(1), right.get(0), right.get(1));
    return routines.call(routine, new TwoResults(Scalar.I64, Scalar.I64), both);
  }

  /** Compares two integers, or two pointers. */
  Value compare(String predicate, LlvmType type, List<Value> left, List<Value> right) {
    Opcode opcode = PREDICATES.get(predicate);
    if (opcode == null) {
      throw new InputException(code.origin(), "icmp has no predicate " + predicate);
    }
    boolean hasSign = predicate.startsWith("s");
    if (type == LlvmType.Simple.POINTER) {
      UnaryOperator<Value> compared =
          value -> hasSign ? code.convert(Opcode.BITCAST, Scalar.I64, value) : value;
      return code.apply(opcode, compared.apply(left.get(0)), compared.apply(right.get(0)));
    }
    LlvmType.Int integer = require(type);
    if (hasSign) {
      Opcode lower = requireNonNull(PREDICATES.get("u" + predicate.substring(1)));
      return limbs.compare(opcode, lower, signed(integer, left), signed(integer, right));
    }
    return predicate.startsWith("u")
        ? limbs.compare(opcode, opcode, unsigned(left), unsigned(right))
        : limbs.compare(opcode, opcode, left, right);
  }

  /** Extends or truncates. */
  List<Value> resize(List<Value> value, LlvmType.Int from, LlvmType.Int to, boolean hasSign) {
    if (from.equals(to)) {
      return value;
    } else if (to.width() < from.width()) {
      List<Value> low = value.subList(0, to.partCount());
      return cut(to, to.width() == 1 ? low : resized(low, to, false));
    }
    List<Value> wider =
        new ArrayList<>(resized(hasSign ? signed(from, value) : value, to, hasSign));
    Value top = wider.get(wider.size() - 1);
    while (wider.size() < to.partCount()) {
      wider.add(hasSign ? code.apply(Opcode.SHR, top, 63) : Constant.of(Scalar.I64, 0));
    }
    return hasSign ? cut(to, wider) : wider;
  }

  private List<Value> resized(List<Value> parts, LlvmType.Int to, boolean hasSign) {
    return parts.stream().map(part -> code.resize(part, to.part(), hasSign)).toList();
  }

  /** The limbs of a value; a bool becomes an i8. */
  List<Value> unsigned(List<Value> value) {
    Value low = value.get(0);
    return low.type() == Scalar.BOOL ? List.of(code.resize(low, Scalar.I8, false)) : value;
  }

  /** The limbs of a value, with its sign in the spare bits. */
  List<Value> signed(LlvmType.Int type, List<Value> value) {
    if (type.width() == 1) {
      return List.of(code.apply(Opcode.NEG, unsigned(value).get(0)));
    }
    int spare = type.spareBits();
    return withTop(value, top -> code.apply(Opcode.SHR, code.apply(Opcode.SHL, top, spare), spare));
  }

  /** The value that limbs hold, whose spare bits may be anything. */
  List<Value> cut(LlvmType.Int type, List<Value> value) {
    int used = (type.width() - 1) % 64 + 1;
    return fitting(type, withTop(value, top -> code.apply(Opcode.AND, top, -1L >>> (64 - used))));
  }

  /** The value that limbs hold, whose spare bits are zero. */
  private List<Value> fitting(LlvmType.Int type, List<Value> value) {
    return type.width() == 1 ? List.of(code.apply(Opcode.NE, value.get(0), 0)) : value;
  }

  private static List<Value> withTop(List<Value> value, UnaryOperator<Value> change) {
    List<Value> changed = new ArrayList<>(value);
    changed.set(value.size() - 1, change.apply(value.get(value.size() - 1)));
    return changed;
  }
}
