package org.jopt.tests.generator;

import static org.jopt.tests.generator.Kind.BLOCK;
import static org.jopt.tests.generator.Kind.BOX;
import static org.jopt.tests.generator.Kind.CLOSURE;
import static org.jopt.tests.generator.Kind.I64;

/** Blocks, boxes, strings, constant arrays and closures. */
final class ImmutableCode {
  private final Body body;
  private final Dice dice;

  ImmutableCode(Body body) {
    this.body = body;
    dice = body.dice;
  }

  void add() {
    Kind integer = dice.of(body.style.integers);
    switch (dice.below(20)) {
      case 0, 1, 2 ->
          body.compute(
              BLOCK, "block %s (%s, %s)", dice.below(250), body.operand(I64), body.operand(BLOCK));
      case 3, 4 -> body.compute(BLOCK, "field ptr %s, 1", body.operand(BLOCK));
      case 5, 6, 7 -> body.compute(I64, "field i64 %s, 0", body.operand(BLOCK));
      case 8 -> body.compute(integer, "tag %s %s", integer, body.operand(BLOCK));
      case 9 -> body.compute(BOX, "box i64 %s", body.operand(I64));
      case 10 -> body.compute(I64, "unbox i64 %s", body.operand(BOX));
      case 11, 12 -> {
        String captures = "step: %s, ring: %s".formatted(body.operand(I64), body.operand(BLOCK));
        String functions = dice.oneIn(4) ? "up: @down, down: @down" : "up: @up, down: @down";
        String set = body.hidden("closures (%s), (%s)", functions, captures);
        String closure = body.compute(CLOSURE, "closure %s, %s", set, dice.word("up down"));
        if (dice.oneIn(2)) {
          apply(closure);
          apply(body.variable(CLOSURE));
        }
      }
      case 13 ->
          body.compute(CLOSURE, "sibling %s, %s", body.operand(CLOSURE), dice.word("up down"));
      case 14 -> body.compute(I64, "captured i64 %s, step", body.operand(CLOSURE));
      case 15 -> body.compute(BLOCK, "captured ptr %s, ring", body.operand(CLOSURE));
      case 16, 17 -> apply(body.variable(CLOSURE));
      case 18 -> bytes(integer);
      default -> oddity();
    }
  }

  private void apply(String closure) {
    body.assign(I64, "apply i64 %s(%s)", closure, body.operand(I64));
  }

  private void bytes(Kind kind) {
    String array =
        switch (dice.below(3)) {
          case 0 -> dice.word("@name @numbers");
          case 1 -> body.hidden("string \"jöpt \\\"\\xFF\\n\\0 text of some length\"");
          default -> body.hidden("array i64 %s, %s, 3", body.operand(I64), body.operand(I64));
        };
    if (dice.oneIn(2)) {
      String copy = body.hidden("duplicate %s", array);
      body.line("store %s %s, [%s]", kind, body.operand(kind), copy);
      body.assign(Kind.PLACE, "copy ptr %s", copy);
      body.compute(kind, "load %s [%s]", kind, copy);
    }
    body.compute(kind, "load %s [%s + %s]", kind, array, dice.word("0 0 3 8"));
  }

  private void oddity() {
    Kind number = dice.of(body.style.scalars);
    if (number.isInteger() || number.isFloat()) {
      body.assign(
          number, "unbox %s %s", number, body.hidden("box %s %s", number, body.operand(number)));
    }
    Kind pointer = dice.oneIn(2) ? BLOCK : CLOSURE;
    body.assign(Kind.BOOL, "eq ptr %s, %s", body.operand(pointer), body.operand(pointer));
    body.assign(Kind.F64, "field f64 %s, 0", body.operand(BLOCK));
  }
}
