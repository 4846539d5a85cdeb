package org.jopt.tests.support;

import static org.jopt.core.ir.Scalar.BOOL;
import static org.jopt.core.ir.Scalar.CHAR;
import static org.jopt.core.ir.Scalar.F32;
import static org.jopt.core.ir.Scalar.F64;
import static org.jopt.core.ir.Scalar.I32;
import static org.jopt.core.ir.Scalar.I64;
import static org.jopt.core.ir.Scalar.I8;
import static org.jopt.tests.support.RandomValues.DISCRETE;
import static org.jopt.tests.support.RandomValues.FLOATS;
import static org.jopt.tests.support.RandomValues.INTEGERS;
import static org.jopt.tests.support.RandomValues.NUMBERS;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;

/** Writes random straight-line code. It never lets an address or the bits of a NaN be seen. */
final class RandomInstructions {
  /** A function that has been written. */
  record Callee(String name, List<Scalar> parameters, Scalar result) {}

  /** The size of each piece of memory. */
  private static final int BYTES = 128;

  private static final List<String> WRITABLE = List.of("%stack", "%heap", "@bytes");

  private final Random random;
  private final RandomValues values;
  private final List<Callee> callees;
  private final boolean traps;
  private boolean plainCalls = true;

  RandomInstructions(Random random, RandomValues values, List<Callee> callees, boolean traps) {
    this.random = random;
    this.values = values;
    this.callees = callees;
    this.traps = traps;
  }

  /** Whether there may be calls that have no handler. */
  void setPlainCalls(boolean allowed) {
    plainCalls = allowed;
  }

  void makeMemory() {
    values.line("%%stack = slot %s%s", BYTES, values.anyOf(List.of("", ", 1", ", 64")));
    values.line("%%heap = alloc %s", BYTES);
    values.line("memfill %%stack, %s, %s", values.operand(I8), BYTES);
    values.line("memcopy %%heap, @fixed, %s", BYTES);
  }

  /** Shows every variable, and some of the memory. */
  void finish() {
    for (String base : WRITABLE) {
      values.fresh(I64, "load i64 [%s + %s]", base, random.nextInt(BYTES / 2));
    }
    values.line("free %%heap");
    values.line("print %s", String.join(", ", values.all()));
  }

  void add(int loopDepth) {
    switch (random.nextInt(20)) {
      case 0, 1 -> division();
      case 2, 3, 4 -> conversion();
      case 5 -> comparison();
      case 6 -> select();
      case 7, 8 -> load();
      case 9 -> store();
      case 10 -> otherMemory();
      case 11 -> call(loopDepth);
      case 12 ->
          values.line(
              "%s %s",
              values.anyOf(List.of("print", "write")), values.typedOperand(values.anyType()));
      case 13 -> {
        Scalar type = values.anyType();
        values.assign(type, "copy %s %s", type, values.operand(type));
      }
      default -> arithmetic();
    }
  }

  /** Code that is likely to give the same result on every trip of a loop. */
  void addInvariant(int loopDepth) {
    values.setInvariantOnly(true);
    add(loopDepth);
    values.setInvariantOnly(false);
  }

  private void arithmetic() {
    Scalar type = random.nextInt(10) == 0 ? BOOL : values.anyOf(NUMBERS);
    String opcodes =
        type == BOOL
            ? "and or xor not"
            : type.isFloat()
                ? "add add sub sub mul div rem neg sqrt"
                : "add add sub sub mul neg and or xor xor not shl shr ushr umulh rotl bswap clz ctz";
    String opcode = values.anyOf(List.of(opcodes.split(" ")));
    String second = Opcode.named(opcode).form().admitsCount(1) ? "" : ", " + values.operand(type);
    values.assign(type, "%s %s %s%s", opcode, type, values.operand(type), second);
  }

  private boolean risksTrap() {
    return traps && random.nextInt(8) == 0;
  }

  private void division() {
    Scalar type = values.anyOf(INTEGERS);
    String divisor = values.operand(type);
    if (divisor.equals("0") || divisor.equals("undef") || divisor.startsWith("%")) {
      divisor = risksTrap() ? divisor : values.hidden("or %s %s, 1", type, divisor);
    }
    String evidence =
        random.nextInt(4) == 0 ? ", " + values.hidden("check.zero %s %s", type, divisor) : "";
    String opcode = values.anyOf(List.of("div", "rem", "udiv", "urem"));
    values.assign(type, "%s %s %s, %s%s", opcode, type, values.operand(type), divisor, evidence);
  }

  private void conversion() {
    Scalar integer = values.anyOf(INTEGERS);
    Scalar real = values.anyOf(FLOATS);
    Scalar sameSize = real == F32 ? I32 : I64;
    switch (random.nextInt(9)) {
      case 0 -> convert(values.anyOf(List.of("itof", "utof")), real, integer);
      case 1, 2 -> convert(values.anyOf(List.of("ftoi", "ftou")), integer, real);
      case 3 -> convert("fconv", real, real == F32 ? F64 : F32);
      case 4 -> convert("bitcast", real, sameSize);
      case 5 -> {
        String number = values.operand(real);
        String isNumber = values.hidden("eq %s %s, %s", real, number, number);
        String safe = values.hidden("select %s %s, %s, 1.5", real, isNumber, number);
        values.assign(sameSize, "bitcast %s %s", sameSize, safe);
      }
      case 6 -> {
        String number = values.typedOperand(integer);
        if (!risksTrap()) {
          int mask = values.anyOf(List.of(0x7FFF, 0x107FFF));
          number = values.hidden("and i32 %s, %s", values.operand(I32), mask);
        }
        values.assign(CHAR, "tochar %s", number);
      }
      default -> resize(integer, values.anyOf(DISCRETE));
    }
  }

  private void resize(Scalar to, Scalar from) {
    if (from.isInteger() && to.size() < from.size()) {
      convert("trunc", to, from);
    } else if (to != from && to.size() >= from.size()) {
      convert(from.isInteger() && random.nextBoolean() ? "sext" : "zext", to, from);
    }
  }

  private void convert(String opcode, Scalar to, Scalar from) {
    String operand = values.operand(from);
    String variable =
        operand.startsWith("%") ? operand : values.hidden("copy %s %s", from, operand);
    values.assign(to, "%s %s %s", opcode, to, variable);
  }

  private String comparisonText() {
    Scalar type = values.anyType();
    List<String> opcodes = List.of("eq", "ne", "lt", "le", "gt", "ge", "ult", "ule", "ugt", "uge");
    String opcode = opcodes.get(random.nextInt(type == BOOL ? 2 : type.isInteger() ? 10 : 6));
    return "%s %s %s, %s".formatted(opcode, type, values.operand(type), values.operand(type));
  }

  private String comparison() {
    return values.assign(BOOL, "%s", comparisonText());
  }

  /** A bool for a branch or select, often with other work between its comparison and its use. */
  String condition() {
    if (random.nextInt(4) == 0) {
      return random.nextBoolean() ? values.operand(BOOL) : comparison();
    }
    String condition = values.hidden("%s", comparisonText());
    while (random.nextInt(3) == 0) {
      add(Integer.MAX_VALUE);
    }
    return condition;
  }

  private void select() {
    Scalar type = values.anyType();
    String condition = condition();
    values.assign(
        type, "select %s %s, %s, %s", type, condition, values.operand(type), values.operand(type));
  }

  private void load() {
    Scalar type = values.anyType();
    String base = random.nextInt(4) == 0 ? "@fixed" : values.anyOf(WRITABLE);
    if (type.isInteger() && random.nextInt(4) == 0) {
      String index = values.operand(I64);
      index = risksTrap() ? index : values.hidden("and i64 %s, 7", index);
      String length = random.nextBoolean() ? "8" : values.hidden("copy i64 8");
      String inside = values.hidden("check.bounds i64 %s, %s", index, length);
      values.assign(type, "load %s [%s + %s*8], %s", type, base, index, inside);
    } else {
      values.assign(type, "load%s %s %s", volatility(), type, address(type, base));
    }
  }

  private void store() {
    Scalar type = values.anyType();
    String address = address(type, values.anyOf(WRITABLE));
    values.line("store%s %s %s, %s", volatility(), type, values.operand(type), address);
  }

  private String volatility() {
    return random.nextInt(10) == 0 ? ".volatile" : "";
  }

  /** Integers overlap at will. Each other type has a cell of its own. */
  private String address(Scalar type, String base) {
    if (!type.isInteger()) {
      return "[@cells + %s]".formatted(Long.BYTES * type.ordinal());
    }
    int offset = random.nextInt(24);
    int scale = 1 + random.nextInt(12);
    return switch (random.nextInt(5)) {
      case 0 -> "[%s + %s]".formatted(base, offset);
      case 1 -> "[%s + %s*%s]".formatted(base, random.nextInt(8), scale);
      case 2 -> {
        long far = 1L << random.nextInt(48);
        yield "[%s + %s]".formatted(values.hidden("addr [%s - %s]", base, far), far + offset);
      }
      default -> {
        String index = values.hidden("and i64 %s, 7", values.operand(I64));
        yield "[%s + %s*%s + %s]".formatted(base, index, scale, offset);
      }
    };
  }

  private void otherMemory() {
    String base = values.anyOf(WRITABLE);
    String first = values.hidden("addr %s", address(I8, base));
    String count = values.hidden("and i64 %s, 15", values.operand(I64));
    switch (random.nextInt(4)) {
      case 0 -> values.line("memcopy %s, %s, %s", first, values.anyOf(WRITABLE), count);
      case 1 -> values.line("memfill %s, %s, %s", first, values.operand(I8), count);
      case 2 -> {
        String opcode = values.anyOf(List.of("eq", "ne", "lt", "ge", "ule", "ugt"));
        String second = values.hidden("addr %s", address(I8, base));
        values.assign(BOOL, "%s ptr %s, %s", opcode, first, second);
      }
      default -> {
        String size = values.hidden("add i64 %s, 8", count);
        String slot = values.hidden("slot %s, %s", size, 1 << random.nextInt(13));
        values.line("store i64 %s, [%s + %s]", values.operand(I64), slot, count);
        add(Integer.MAX_VALUE);
        values.assign(I64, "load i64 [%s + %s]", slot, count);
      }
    }
  }

  /** A call, check or throw that may well fail, followed by the ending that names its handler. */
  void addRisk(int loopDepth, String ending) {
    Scalar type = values.anyOf(INTEGERS);
    if (!callees.isEmpty() && loopDepth <= 1 && random.nextInt(3) > 0) {
      call(ending);
    } else if (random.nextInt(6) == 0) {
      values.line(
          "throw %s%s", random.nextBoolean() ? "null" : values.hidden("new trap.zero"), ending);
    } else if (random.nextBoolean()) {
      values.line("check.zero %s %s%s", type, values.operand(type), ending);
    } else {
      values.line(
          "check.bounds %s %s, %s%s", type, values.operand(type), values.operand(type), ending);
    }
  }

  /** Calls stay out of inner loops, which keeps the running time small. */
  private void call(int loopDepth) {
    if (callees.isEmpty() || loopDepth > 1 || !plainCalls) {
      arithmetic();
    } else {
      call("");
    }
  }

  private void call(String ending) {
    Callee callee = values.anyOf(callees);
    String arguments =
        callee.parameters().stream().map(values::typedOperand).collect(Collectors.joining(", "));
    String target =
        random.nextInt(3) == 0
            ? callee.result() + " " + values.hidden("copy ptr %s", callee.name())
            : callee.name();
    values.assign(callee.result(), "call %s(%s)%s", target, arguments, ending);
  }
}
