package org.jopt.core.passes.fold;

import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Value;

/**
 * An integer as some bits of another, such as a byte that was cut out of it.
 *
 * @param shift how far up the source's bits have moved; negative for down
 * @param mask which bits are the source's, after the shift; the others are zero
 */
record Piece(Value source, int shift, long mask) {
  /** Enough for a shift and a conversion each way. */
  private static final int DEEPEST = 6;

  static Piece of(Value value, Producers producers) {
    return of(value, producers, DEEPEST);
  }

  private static Piece of(Value value, Producers producers, int depth) {
    long all = PossibleBits.all(value.type());
    Piece whole = new Piece(value, 0, all);
    Instruction made = depth == 0 ? null : producers.of(value);
    if (made != null
        && (made.opcode() == Opcode.ZEXT || made.opcode() == Opcode.TRUNC)
        && made.value(0).type().isInteger()) {
      return of(made.value(0), producers, depth - 1).moved(0, all);
    }
    LiteralOperation term = LiteralOperation.of(made);
    if (term == null) {
      return whole;
    }
    return switch (term.opcode()) {
      case AND -> of(term.value(), producers, depth - 1).moved(0, all & term.bits());
      case SHL -> of(term.value(), producers, depth - 1).moved((int) term.bits(), all);
      case USHR -> of(term.value(), producers, depth - 1).moved((int) -term.bits(), all);
      default -> whole;
    };
  }

  private Piece moved(int up, long kept) {
    return new Piece(source, shift + up, (up >= 0 ? mask << up : mask >>> -up) & kept);
  }
}
