package org.jopt.core.passes.inline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Operand;

/** Where the edges of one body come from, now that its blocks have been cut in pieces. */
final class PhiSources {
  private record Edge(Label from, Label to) {}

  private final Map<Edge, List<Label>> pieces = new HashMap<>();
  private final Map<Label, Label> ends = new HashMap<>();

  /** The piece that ends a block, and so has its edges. */
  void end(Label block, Label piece) {
    ends.put(block, piece);
  }

  /** The pieces that go to the handler of a call that was inlined; there may be none. */
  void unwind(Label block, Label handler, List<Label> throwing) {
    pieces.put(new Edge(block, handler), throwing);
  }

  /** The phi with an operand for each piece. Those from blocks that were left out go. */
  Instruction rewire(Instruction phi, Label block) {
    List<Operand.Incoming> operands = new ArrayList<>();
    for (Operand.Incoming old : phi.incoming()) {
      List<Label> sources =
          pieces.getOrDefault(
              new Edge(old.from(), block), Stream.ofNullable(ends.get(old.from())).toList());
      sources.forEach(source -> operands.add(new Operand.Incoming(source, old.value())));
    }
    return operands.equals(phi.operands()) ? phi : phi.withOperands(operands);
  }
}
