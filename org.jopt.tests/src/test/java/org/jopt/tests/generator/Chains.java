package org.jopt.tests.generator;

import static org.jopt.tests.generator.Kind.BOOL;
import static org.jopt.tests.generator.Kind.I32;
import static org.jopt.tests.generator.Kind.I64;

/** One value sent through a few steps with literals, which is what algebraic rules look for. */
final class Chains {
  private static final String WITH_LITERAL =
      "add sub mul and and or xor shl shr ushr ushr rotl umulh div rem udiv urem";

  private final Body body;
  private final Dice dice;
  private Kind kind;
  private String value;
  private String opcode = "and";

  private Chains(Body body) {
    this.body = body;
    dice = body.dice;
    kind = dice.of(body.style.integers);
    value = body.variable(kind);
  }

  static void add(Body body) {
    Chains chain = new Chains(body);
    Kind first = chain.kind;
    for (int steps = 1 + body.dice.below(4); steps > 0; steps--) {
      if (chain.kind == BOOL) {
        chain.onBool(first);
      } else {
        chain.onInteger(first);
      }
    }
    if (body.dice.oneIn(2)) {
      body.declare(chain.value, chain.kind, false);
    } else {
      body.assign(chain.kind, "copy %s %s", chain.kind, chain.value);
    }
  }

  private void onInteger(Kind first) {
    switch (dice.below(16)) {
      case 0, 1, 2, 3 -> {
        Kind to = kind != first && dice.oneIn(2) ? first : dice.of(Kind.INTEGERS);
        step(to, "%s %s %s", ScalarCode.resizing(dice, to, kind), to, value);
      }
      case 4, 5, 6 -> step(BOOL, "%s", withLiteral(dice.word(ScalarCode.COMPARISONS)));
      case 7 -> {
        String unary = dice.word("neg not bswap clz ctz");
        for (int count = dice.below(2); count >= 0; count--) {
          step(kind, "%s %s %s", unary, kind, value);
        }
      }
      case 8, 9 -> identity();
      default -> {
        opcode = dice.oneIn(3) ? opcode : dice.word(WITH_LITERAL);
        step(kind, "%s", withLiteral(opcode));
      }
    }
  }

  /** What a rule would undo, or something very like it. */
  private void identity() {
    String other = body.operand(kind);
    String sign = dice.word("add sub");
    switch (dice.below(8)) {
      case 0 -> step(kind, "%s %s %s, %3$s", dice.word("and or sub xor add"), kind, value);
      case 1 ->
          step(kind, "%s %s %s, %s", sign, kind, other, body.hidden("neg %s %s", kind, value));
      case 2 -> {
        String sum = body.hidden("%s %s %s, %s", sign, kind, value, other);
        step(kind, "sub %s %s, %s", kind, sum, dice.either(value, other));
      }
      case 3 -> {
        int count = dice.below(kind.width() + 1);
        int rest = kind.width() - count + (dice.oneIn(5) ? 1 : 0);
        String up = body.hidden("shl %s %s, %s", kind, value, count);
        String down = body.hidden("%s %s %s, %s", dice.word("ushr ushr shr"), kind, value, rest);
        step(kind, dice.either("or %s %s, %s", "or %s %3$s, %2$s"), kind, up, down);
      }
      case 4 -> step(BOOL, "%s %s %s, %3$s", dice.word(ScalarCode.COMPARISONS), kind, value);
      case 5, 6 -> step(kind, "%s %s %s, %s", dice.word("or or add xor"), kind, piece(), piece());
      default -> throughFloats();
    }
  }

  /** A byte of the value, mostly back where it was. */
  private String piece() {
    int from = Byte.SIZE * dice.below(kind.width() / Byte.SIZE);
    if (kind == Kind.I8 || dice.oneIn(4)) {
      return body.hidden("and %s %s, %s", kind, value, body.literals.scalar(kind));
    }
    String down = body.hidden("%s %s %s, %s", dice.word("ushr ushr shr"), kind, value, from);
    String low = body.hidden("trunc i8 %s", down);
    String wide = body.hidden("%s %s %s", dice.word("zext zext zext sext"), kind, low);
    return body.hidden("shl %s %s, %s", kind, wide, dice.oneIn(4) ? dice.below(32) : from);
  }

  private void throughFloats() {
    Kind real = kind == I64 ? Kind.F64 : Kind.F32;
    if ((kind == I32 || kind == I64) && dice.oneIn(2)) {
      step(kind, "bitcast %s %s", kind, body.hidden("bitcast %s %s", real, value));
      return;
    }
    String first = body.hidden("itof %s %s", real, value);
    String second = body.hidden("fconv %s %s", real == Kind.F64 ? "f32" : "f64", first);
    step(kind, "ftoi %s %s", kind, body.hidden("fconv %s %s", real, second));
  }

  private void onBool(Kind integer) {
    switch (dice.below(6)) {
      case 0 -> step(BOOL, "not bool %s", value);
      case 1 -> step(BOOL, "%s", withLiteral(dice.word("eq ne and or xor")));
      case 2, 3 -> step(integer, "zext %s %s", integer, value);
      default -> {
        String one = dice.either("1", body.literals.of(integer));
        String other = dice.either("0", body.literals.of(integer));
        step(integer, "select %s %s, %s, %s", integer, value, one, other);
        if (dice.oneIn(2)) {
          step(BOOL, "%s %s %s, %s", dice.word("eq ne"), kind, value, dice.either(one, other));
        }
      }
    }
  }

  private String withLiteral(String operation) {
    String literal = body.literals.scalar(kind);
    boolean divides = ScalarCode.DIVISIONS.contains(operation);
    String right = divides && literal.equals("0") ? "7" : literal;
    String order = !divides && dice.oneIn(5) ? "%s %s %4$s, %3$s" : "%s %s %s, %s";
    return order.formatted(operation, kind, value, right);
  }

  private void step(Kind result, String format, Object... parts) {
    value = body.hidden(format, parts);
    kind = result;
  }
}
