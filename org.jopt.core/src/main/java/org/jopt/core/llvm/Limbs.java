package org.jopt.core.llvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Value;

/** Arithmetic on numbers of one or more limbs of one type, the lowest first. Several are i64. */
final class Limbs {
  private final LineCode code;

  Limbs(LineCode code) {
    this.code = code;
  }

  List<Value> each(Opcode opcode, List<Value> left, List<Value> right) {
    return IntStream.range(0, left.size())
        .mapToObj(i -> code.apply(opcode, left.get(i), right.get(i)))
        .toList();
  }

  /** Adds or subtracts. */
  List<Value> sum(Opcode opcode, List<Value> left, List<Value> right) {
    List<Value> result = new ArrayList<>();
    Value carry = Constant.ofBool(false);
    for (int i = 0; i < left.size(); i++) {
      Value one = left.get(i);
      Value plain = code.apply(opcode, one, right.get(i));
      Value carried = code.resize(carry, one.type(), false);
      result.add(code.apply(opcode, plain, carried));
      carry =
          opcode == Opcode.ADD
              ? either(below(plain, right.get(i), one), below(result.get(i), carried, plain))
              : either(
                  code.apply(Opcode.ULT, one, right.get(i)),
                  code.apply(Opcode.ULT, plain, carried));
    }
    return result;
  }

  /** Whether a sum has wrapped, asked in the way that folds if either term is zero. */
  private Value below(Value sum, Value term, Value otherTerm) {
    return sum.equals(otherTerm) ? Constant.ofBool(false) : code.apply(Opcode.ULT, sum, term);
  }

  private Value either(Value one, Value other) {
    return code.apply(Opcode.OR, one, other);
  }

  List<Value> product(List<Value> left, List<Value> right) {
    int count = left.size();
    List<Value> zero = Collections.nCopies(count, Constant.of(left.get(0).type(), 0));
    List<Value> total = zero;
    for (int i = 0; i < count; i++) {
      for (int j = 0; i + j < count; j++) {
        List<Value> term = new ArrayList<>(zero);
        term.set(i + j, code.apply(Opcode.MUL, left.get(i), right.get(j)));
        if (i + j + 1 < count) {
          term.set(i + j + 1, code.apply(Opcode.UMULH, left.get(i), right.get(j)));
        }
        total = sum(Opcode.ADD, total, term);
      }
    }
    return total;
  }

  /** Shifts within the limbs, and then by whole limbs for each higher bit of the count. */
  List<Value> shift(Opcode opcode, List<Value> value, Value count) {
    int top = value.size() - 1;
    if (top == 0) {
      return List.of(code.apply(opcode, value.get(0), count));
    }
    int direction = opcode == Opcode.SHL ? -1 : 1;
    Value fill =
        opcode == Opcode.SHR ? code.apply(opcode, value.get(top), 63) : Constant.of(Scalar.I64, 0);
    Value bits = count instanceof Constant ? code.apply(Opcode.AND, count, 63) : count;
    List<Value> result = new ArrayList<>();
    for (int i = 0; i <= top; i++) {
      Opcode own = opcode == Opcode.SHR && i < top ? Opcode.USHR : opcode;
      Value shifted = code.apply(own, value.get(i), bits);
      int from = i + direction;
      boolean atEdge = from < 0 || from > top;
      result.add(atEdge ? shifted : either(shifted, spilled(opcode, value.get(from), bits)));
    }
    for (int step = 1; step <= top; step *= 2) {
      List<Value> moved = new ArrayList<>();
      for (int i = 0; i <= top; i++) {
        int from = i + direction * step;
        moved.add(from < 0 || from > top ? fill : result.get(from));
      }
      Value far = code.apply(Opcode.NE, code.apply(Opcode.AND, count, 64L * step), 0);
      result = code.select(far, moved, result);
    }
    return result;
  }

  /** The bits that a shift moves into the next limb. A count of 64 would be taken as 0. */
  private Value spilled(Opcode shift, Value limb, Value count) {
    Opcode back = shift == Opcode.SHL ? Opcode.USHR : Opcode.SHL;
    if (count instanceof Constant known) {
      return known.bits() == 0 ? known : code.apply(back, limb, 64 - known.bits());
    }
    return code.apply(back, code.apply(back, limb, 1), code.apply(Opcode.NOT, count));
  }

  /** The highest limb that differs decides, and only the top one has a sign. */
  Value compare(Opcode ofTop, Opcode ofLower, List<Value> left, List<Value> right) {
    int top = left.size() - 1;
    Value result = code.apply(top == 0 ? ofTop : ofLower, left.get(0), right.get(0));
    for (int i = 1; i <= top; i++) {
      Value here = code.apply(i == top ? ofTop : ofLower, left.get(i), right.get(i));
      result =
          switch (ofTop) {
            case EQ -> code.apply(Opcode.AND, result, here);
            case NE -> either(result, here);
            default -> code.select(code.apply(Opcode.EQ, left.get(i), right.get(i)), result, here);
          };
    }
    return result;
  }
}
