package org.jopt.core.llvm;

import java.util.ArrayList;
import java.util.List;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Value;

/** The vectors of two lanes that plain C gives rise to, in terms of their lanes. */
final class Pairs {
  /** Gives the parts of a result, from the type of the first operand and the parts of each. */
  interface Operation {
    List<Value> apply(LlvmType type, List<List<Value>> operands);
  }

  private static final LlvmType.TwoInts FLOAT_BITS = new LlvmType.TwoInts(LlvmType.I32);

  private final LineCode code;
  private final Integers integers;
  private final Casts casts;

  Pairs(LineCode code, Integers integers, Casts casts) {
    this.code = code;
    this.integers = integers;
    this.casts = casts;
  }

  static boolean isPair(LlvmType type) {
    return type == LlvmType.Simple.TWO_FLOATS || type instanceof LlvmType.TwoInts;
  }

  static LlvmType laneType(LlvmType pair) {
    return pair instanceof LlvmType.TwoInts ints ? ints.lane() : LlvmType.Simple.FLOAT;
  }

  /** What comparing two values of a type gives. */
  static LlvmType conditionFor(LlvmType type) {
    return isPair(type) ? new LlvmType.TwoInts(LlvmType.BOOL) : LlvmType.BOOL;
  }

  /** If the first operand is a pair, so are the others and the result. */
  List<Value> apply(LlvmType result, List<Computed> operands, Operation operation) {
    LlvmType type = operands.get(0).type();
    if (!isPair(type)) {
      List<List<Value>> whole = new ArrayList<>(operands.size());
      operands.forEach(operand -> whole.add(operand.parts()));
      return operation.apply(type, whole);
    }
    List<List<Value>> lanes = operands.stream().map(this::split).toList();
    List<Value> given = new ArrayList<>();
    for (int lane : List.of(0, 1)) {
      List<List<Value>> own = lanes.stream().map(each -> List.of(each.get(lane))).toList();
      given.addAll(operation.apply(laneType(type), own));
    }
    return join(result, given);
  }

  /** Any cast. A bit cast takes a pair as a whole, and the others take each lane. */
  List<Value> cast(String opcode, LlvmType from, LlvmType to, List<Value> value) {
    if (opcode.equals("bitcast")) {
      if (from instanceof LlvmType.TwoInts pair) {
        return cast(opcode, pair.packed(), to, pack(pair, value));
      } else if (to instanceof LlvmType.TwoInts pair) {
        return unpack(pair, casts.lower(opcode, from, pair.packed(), value));
      }
    } else if (isPair(from) && isPair(to)) {
      return apply(
          to,
          List.of(new Computed(from, value)),
          (lane, operands) -> casts.lower(opcode, lane, laneType(to), operands.get(0)));
    }
    return casts.lower(opcode, from, to, value);
  }

  List<Value> split(Computed pair) {
    if (pair.type() instanceof LlvmType.TwoInts) {
      return pair.parts();
    }
    return bitsAs(Scalar.F32, unpack(FLOAT_BITS, bitsAs(Scalar.I64, pair.parts())));
  }

  List<Value> join(LlvmType type, List<Value> lanes) {
    if (type instanceof LlvmType.TwoInts) {
      return lanes;
    }
    return bitsAs(Scalar.F64, pack(FLOAT_BITS, bitsAs(Scalar.I32, lanes)));
  }

  private List<Value> bitsAs(Scalar type, List<Value> values) {
    return values.stream().map(each -> code.convert(Opcode.BITCAST, type, each)).toList();
  }

  private List<Value> pack(LlvmType.TwoInts pair, List<Value> lanes) {
    LlvmType.Int packed = pair.packed();
    List<Value> low = integers.resize(lanes.subList(0, 1), pair.lane(), packed, false);
    List<Value> high = integers.resize(lanes.subList(1, 2), pair.lane(), packed, false);
    return integers.binary(
        "or", packed, low, integers.binary("shl", packed, high, pair.lane().width()));
  }

  private List<Value> unpack(LlvmType.TwoInts pair, List<Value> bits) {
    LlvmType.Int packed = pair.packed();
    List<Value> high = integers.binary("lshr", packed, bits, pair.lane().width());
    return List.of(
        integers.resize(bits, packed, pair.lane(), false).get(0),
        integers.resize(high, packed, pair.lane(), false).get(0));
  }
}
