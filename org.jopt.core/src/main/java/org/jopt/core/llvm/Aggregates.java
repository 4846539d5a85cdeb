package org.jopt.core.llvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Value;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Origin;

/** Lowers the instructions that take a member out of a value, or put one in. */
final class Aggregates {
  /** A member's type, and where its parts start among those of the whole. */
  private record Member(LlvmType type, int first) {}

  private final Lowering lowering;
  private final TermReader terms;

  Aggregates(Lowering lowering) {
    this.lowering = lowering;
    terms = lowering.terms;
  }

  Computed extractValue(Line line) {
    Term whole = terms.typed(line);
    List<Value> parts = lowering.parts(whole);
    Member member = member(whole.type(), line);
    int count = Leaf.parts(member.type(), line.origin()).size();
    return new Computed(member.type(), parts.subList(member.first(), member.first() + count));
  }

  Computed insertValue(Line line) {
    Term whole = terms.typed(line);
    line.expect(",");
    Term inserted = terms.typed(line);
    List<Value> parts = new ArrayList<>(lowering.parts(whole));
    Member member = member(whole.type(), line);
    TermReader.requireType(inserted, member.type(), line.origin());
    Collections.copy(parts.subList(member.first(), parts.size()), lowering.parts(inserted));
    return new Computed(whole.type(), parts);
  }

  private static Member member(LlvmType whole, Line line) {
    Origin origin = line.origin();
    LlvmType type = whole;
    long offset = 0;
    line.expect(",");
    do {
      long index = line.count();
      if (type == LlvmType.Simple.TWO_FLOATS
          || (type instanceof LlvmType.Array array && index >= array.length())) {
        throw new InputException(origin, type + " has no member " + index);
      }
      Leaf inner = Leaf.member(type, index, origin);
      type = inner.type();
      offset += inner.offset();
    } while (line.accept(","));
    int first = 0;
    for (Leaf leaf : Leaf.of(whole, origin)) {
      first += leaf.offset() < offset ? leaf.parts().size() : 0;
    }
    return new Member(type, first);
  }

  Computed extractElement(Line line) {
    Term pair = pair(line);
    List<Value> lanes = lanes(pair);
    return Computed.of(
        Pairs.laneType(pair.type()),
        lowering.code.select(isSecond(line), lanes.get(1), lanes.get(0)));
  }

  Computed insertElement(Line line) {
    Term pair = pair(line);
    List<Value> lanes = lanes(pair);
    Value inserted = lowering.scalar(terms.typed(line), Pairs.laneType(pair.type()));
    line.expect(",");
    return joined(
        pair.type(),
        lowering.code.select(
            isSecond(line), List.of(lanes.get(0), inserted), List.of(inserted, lanes.get(1))));
  }

  Computed shuffle(Line line) {
    Term first = pair(line);
    List<Value> lanes = new ArrayList<>(lanes(first));
    lanes.addAll(lanes(terms.typed(line, first.type())));
    line.expect(",");
    Term mask = terms.typed(line);
    if (mask instanceof Term.Local || !mask.type().equals(new LlvmType.TwoInts(LlvmType.I32))) {
      throw Unsupported.VECTORS.at(line.origin(), mask.type());
    }
    return joined(
        first.type(),
        lanes(mask).stream()
            .map(source -> lanes.get(source instanceof Constant known ? (int) known.bits() & 3 : 0))
            .toList());
  }

  private Term pair(Line line) {
    Term term = terms.typed(line);
    if (!Pairs.isPair(term.type())) {
      Leaf.of(term.type(), line.origin());
      throw new InputException(line.origin(), "expected a vector here, not " + term.type());
    }
    line.expect(",");
    return term;
  }

  private List<Value> lanes(Term pair) {
    return lowering.pairs.split(lowering.computed(pair));
  }

  private Computed joined(LlvmType type, List<Value> lanes) {
    return new Computed(type, lowering.pairs.join(type, lanes));
  }

  private Value isSecond(Line line) {
    return lowering.code.apply(Opcode.NE, lowering.word(terms.typed(line), false), 0);
  }
}
