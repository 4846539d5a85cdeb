package org.jopt.core.llvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Value;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Origin;

/** Lowers the instructions that take a member out of a value, or put one in. */
final class Members {
  /** A member's type, and where its parts start among those of the whole. */
  private record Member(LlvmType type, int first) {}

  private final Lowering lowering;
  private final TermReader terms;
  private final Floats floats;

  Members(Lowering lowering) {
    this.lowering = lowering;
    terms = lowering.terms;
    floats = lowering.floats;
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
    Value pair = pair(line);
    return Computed.of(
        LlvmType.Simple.FLOAT,
        lowering.code.select(isSecond(line), floats.lane(pair, 1), floats.lane(pair, 0)));
  }

  Computed insertElement(Line line) {
    Value pair = pair(line);
    Value inserted = lowering.scalar(terms.typed(line), LlvmType.Simple.FLOAT);
    line.expect(",");
    Value second = isSecond(line);
    return Computed.of(
        LlvmType.Simple.TWO_FLOATS,
        floats.pair(
            i ->
                i == 0
                    ? lowering.code.select(second, floats.lane(pair, 0), inserted)
                    : lowering.code.select(second, inserted, floats.lane(pair, 1))));
  }

  Computed shuffle(Line line) {
    List<Value> pairs = List.of(pair(line), pair(line));
    LlvmType mask = terms.type(line);
    if (!mask.toString().equals("<2 x i32>")) {
      throw Unsupported.VECTORS.at(line.origin(), mask);
    }
    int[] sources = new int[2];
    if (line.accept("<")) {
      for (int i = 0; i < sources.length; i++) {
        Term source = terms.typed(line, LlvmType.I32);
        sources[i] = source instanceof Term.Whole whole ? whole.value().intValue() & 3 : 0;
        line.expect(i == 0 ? "," : ">");
      }
    } else {
      terms.read(line, mask);
    }
    return Computed.of(
        LlvmType.Simple.TWO_FLOATS,
        floats.pair(i -> floats.lane(pairs.get(sources[i] / 2), sources[i] % 2)));
  }

  private Value pair(Line line) {
    Term term = terms.typed(line);
    Leaf.of(term.type(), line.origin());
    line.expect(",");
    return lowering.scalar(term, LlvmType.Simple.TWO_FLOATS);
  }

  private Value isSecond(Line line) {
    return lowering.code.apply(Opcode.NE, lowering.word(terms.typed(line), false), 0);
  }
}
