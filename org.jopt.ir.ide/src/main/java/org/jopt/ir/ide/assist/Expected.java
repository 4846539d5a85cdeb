package org.jopt.ir.ide.assist;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Expectation;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Signature;
import org.jopt.core.ir.SymbolRef;
import org.jopt.core.ir.Type;
import org.jopt.core.ir.TypeSet;
import org.jopt.core.ir.Value;
import org.jopt.core.source.Origin;
import org.jopt.core.symbols.Symbols;
import org.jopt.core.symbols.Typing;
import org.jopt.ir.names.Slot;
import org.jopt.ir.names.Words;
import org.jopt.ir.parse.Token;

/** What type a value must have in a slot. Core answers, for an instruction made up to end there. */
final class Expected {
  private static final Value BLANK = Constant.undef(Scalar.UNKNOWN);

  private Expected() {}

  static Expectation in(Slot slot, Symbols symbols, Type functionResult) {
    if (slot.opcode() == Opcode.RETURN && slot.operand() < functionResult.parts().size()) {
      return Expectation.of(functionResult.parts().get(slot.operand()));
    }
    List<Expectation> all = new Typing(symbols, functionResult).expectations(upTo(slot));
    return all.isEmpty() ? TypeSet.ANY : all.get(all.size() - 1);
  }

  /** With a method's receiver first. */
  static Optional<Signature> callee(Slot slot, Symbols symbols) {
    return slot.callee().isEmpty() || slot.operand() > 0
        ? Optional.empty()
        : Optional.ofNullable(new Typing(symbols, Scalar.VOID).calleeSignature(upTo(slot)));
  }

  private static Instruction upTo(Slot slot) {
    List<Operand> operands = new ArrayList<>(Collections.nCopies(slot.operand(), BLANK));
    if (!operands.isEmpty()) {
      slot.field().ifPresent(field -> operands.set(operands.size() - 1, field));
    }
    List<Value> entries = Collections.nCopies(slot.isInBrackets() ? slot.entry() + 1 : 0, BLANK);
    operands.add(
        switch (slot.kind()) {
          case ADDRESS -> new Operand.Address(BLANK, entries.size() > 1 ? BLANK : null, 1, 0);
          case CALL, METHOD_CALL, TAGGED ->
              new Operand.Applied(slot.callee().flatMap(Expected::head).orElse(BLANK), entries);
          case INCOMING -> new Operand.Incoming(new Label(0, ""), BLANK);
          case CAPTURES -> new Operand.Bindings(List.of(""), List.of(BLANK));
          default -> BLANK;
        });
    return new Instruction(
        Objects.requireNonNullElse(slot.opcode(), Opcode.BROKEN),
        slot.type(),
        List.of(),
        operands,
        Origin.NONE);
  }

  private static Optional<Operand> head(Token callee) {
    return callee.kind() == Token.Kind.SYMBOL
        ? Optional.of(new SymbolRef(callee.name()))
        : Words.member(callee).map(member -> member);
  }
}
