package org.jopt.core.llvm;

import java.util.List;
import java.util.Set;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Value;

/** Lowers the intrinsics on floats. Like clang without SSE4, it leaves most to libm. */
final class FloatIntrinsics {
  private static final Set<String> IN_LIBM =
      Set.of(
          ("floor ceil trunc round roundeven rint nearbyint fma pow"
                  + " exp exp2 exp10 log log2 log10 sin cos tan asin acos atan atan2 sinh cosh tanh")
              .split(" "));

  private final Lowering lowering;
  private final LineCode code;
  private final Floats floats;

  FloatIntrinsics(Lowering lowering) {
    this.lowering = lowering;
    code = lowering.code;
    floats = lowering.floats;
  }

  List<Value> lower(IntrinsicCall call) {
    Scalar type = floats.require(call.argument(0).type());
    Value first = operand(call, 0);
    long sign = 1L << (8 * type.size() - 1);
    return switch (call.name()) {
      case "sqrt" -> List.of(code.apply(Opcode.SQRT, first));
      case "fabs" -> List.of(code.convert(Opcode.BITCAST, type, masked(first, ~sign)));
      case "copysign" -> {
        Value bits = code.apply(Opcode.OR, masked(first, ~sign), masked(operand(call, 1), sign));
        yield List.of(code.convert(Opcode.BITCAST, type, bits));
      }
      case "fmuladd" -> {
        Value product = code.apply(Opcode.MUL, first, operand(call, 1));
        yield List.of(code.apply(Opcode.ADD, product, operand(call, 2)));
      }
      case "is.fpclass" -> List.of(isInClass(first, sign, call.immediate(1)));
      case "fptosi.sat", "fptoui.sat" -> List.of(saturated(call, first));
      case "minnum" -> libm("fmin", type, List.of(first, operand(call, 1)));
      case "maxnum" -> libm("fmax", type, List.of(first, operand(call, 1)));
      case "powi" ->
          lowering.routines.call(
              "__powi" + Casts.mode(type) + "2", type, List.of(first, exponent(call)));
      case "ldexp" -> libm("ldexp", type, List.of(first, exponent(call)));
      case "lround", "llround", "lrint", "llrint" ->
          lowering.integers.resize(
              libm(call.name(), Scalar.I64, List.of(first)),
              LlvmType.I64,
              lowering.integers.require(call.result()),
              true);
      case "sincos" ->
          List.of(libm("sin", type, all(call)).get(0), libm("cos", type, all(call)).get(0));
      case "frexp" -> withSecondResult(call, first, LlvmType.I32);
      case "modf" -> withSecondResult(call, first, call.argument(0).type());
      default -> {
        if (!IN_LIBM.contains(call.name())) {
          throw call.refusal();
        }
        yield libm(call.name(), Leaf.parts(call.result(), code.origin()).get(0), all(call));
      }
    };
  }

  private Value operand(IntrinsicCall call, int position) {
    return lowering.parts(call.alike(position)).get(0);
  }

  /** C takes an int, whatever the intrinsic's own width. */
  private Value exponent(IntrinsicCall call) {
    LlvmType.Int given = lowering.integers.require(call.argument(1).type());
    if (given.width() > Integer.SIZE) {
      throw call.refusal();
    }
    return lowering
        .integers
        .resize(lowering.parts(call.argument(1)), given, LlvmType.I32, true)
        .get(0);
  }

  private List<Value> all(IntrinsicCall call) {
    return call.arguments().stream().flatMap(each -> lowering.parts(each).stream()).toList();
  }

  private Value masked(Value value, long mask) {
    return code.apply(Opcode.AND, floats.bits(value), mask);
  }

  private List<Value> libm(String name, Scalar result, List<Value> arguments) {
    String suffix = arguments.get(0).type() == Scalar.F32 ? "f" : "";
    return lowering.routines.call(name + suffix, result, arguments);
  }

  /** libm gives the second result through a pointer. */
  private List<Value> withSecondResult(IntrinsicCall call, Value operand, LlvmType second) {
    Value slot = code.frameSlot(second.size());
    Value first = libm(call.name(), (Scalar) operand.type(), List.of(operand, slot)).get(0);
    return List.of(first, lowering.accesses.load(second, slot, false).get(0));
  }

  private Value saturated(IntrinsicCall call, Value operand) {
    LlvmType.Int result = lowering.integers.require(call.result());
    if (result.partCount() > 1 || result.spareBits() > 0) {
      throw call.refusal();
    }
    Opcode opcode = call.name().startsWith("fptosi") ? Opcode.FTOI : Opcode.FTOU;
    return code.convert(opcode, result.part(), operand);
  }

  /**
   * Each class is a range of the bits. The mask's bits are: signalling and quiet NaN, then from
   * negative infinity through normal, subnormal and zero, and on up to positive infinity.
   */
  private Value isInClass(Value value, long sign, long mask) {
    long normal = 1L << (value.type() == Scalar.F32 ? 23 : 52);
    long infinite = sign - normal;
    long[] starts = {0, 1, normal, infinite, infinite + 1, infinite + normal / 2, sign};
    int[] ifPositive = {6, 7, 8, 9, 0, 1};
    int[] ifNegative = {5, 4, 3, 2, 0, 1};
    Value bits = floats.bits(value);
    Value size = code.apply(Opcode.AND, bits, ~sign);
    Value found = Constant.ofBool(false);
    for (int i = 0; i < ifPositive.length; i++) {
      boolean positive = (mask >> ifPositive[i] & 1) != 0;
      boolean negative = (mask >> ifNegative[i] & 1) != 0;
      if (positive || negative) {
        long start = positive ? starts[i] : starts[i] | sign;
        Value distance = code.apply(Opcode.SUB, positive && negative ? size : bits, start);
        found =
            code.apply(
                Opcode.OR, found, code.apply(Opcode.ULT, distance, starts[i + 1] - starts[i]));
      }
    }
    return found;
  }
}
