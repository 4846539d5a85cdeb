package org.jopt.tests.generator;

/** Nested expressions whose parts are read once, which the back end folds into their readers. */
final class Trees {
  private final Body body;
  private final Dice dice;
  private final MemoryCode memory;

  Trees(Body body, MemoryCode memory) {
    this.body = body;
    this.memory = memory;
    dice = body.dice;
  }

  void add() {
    Kind kind = dice.of(body.style.integers);
    body.assign(kind, "%s", expression(kind, body.style.crowded ? 4 : 2));
  }

  private String expression(Kind kind, int depth) {
    return switch (depth == 0 ? 0 : dice.below(10)) {
      case 0, 1 -> "load " + kind + " " + memory.address();
      case 2, 3, 4 -> {
        Kind from = dice.of(Kind.INTEGERS);
        String opcode = from == kind ? dice.word("not neg") : ScalarCode.resizing(dice, kind, from);
        yield opcode + " " + kind + " " + value(from, depth);
      }
      case 5 -> "zext " + kind + " " + test(depth);
      case 6 -> "select " + kind + " " + test(depth) + ", " + operands(kind, depth);
      default ->
          dice.word("add add sub mul and and or xor shl shr ushr")
              + " "
              + kind
              + " "
              + operands(kind, depth);
    };
  }

  private String test(int depth) {
    Kind kind = dice.of(Kind.INTEGERS);
    return body.hidden("%s %s %s", dice.word(ScalarCode.COMPARISONS), kind, operands(kind, depth));
  }

  private String operands(Kind kind, int depth) {
    String first = value(kind, depth);
    if (dice.oneIn(8)) {
      body.line("store %s %s, %s", kind, body.operand(kind), memory.address());
    }
    String second = dice.oneIn(2) ? value(kind, depth) : body.literals.of(kind);
    return dice.oneIn(4) ? second + ", " + first : first + ", " + second;
  }

  private String value(Kind kind, int depth) {
    return dice.oneIn(4) ? body.variable(kind) : body.hidden("%s", expression(kind, depth - 1));
  }
}
