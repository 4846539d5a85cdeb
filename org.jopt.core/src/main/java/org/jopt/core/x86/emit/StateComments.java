package org.jopt.core.x86.emit;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.StringJoiner;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Type;
import org.jopt.core.ir.Variable;
import org.jopt.core.print.InstructionPrinter;
import org.jopt.core.source.Origin;
import org.jopt.core.source.SourceFile;
import org.jopt.core.x86.machine.Bank;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.Pseudo;
import org.jopt.core.x86.placement.PlacedBlock;
import org.jopt.core.x86.placement.PlacedFunction;
import org.jopt.core.x86.state.BlockState;
import org.jopt.core.x86.state.InstructionStates;
import org.jopt.core.x86.state.Pressure;
import org.jspecify.annotations.Nullable;

/** Writes the IR and its register state as comments. */
final class StateComments {
  /** Keeps lines readable, and the text linear in the size of the function. */
  private static final int MOST_NAMES = 16;

  private static final int USUAL_LENGTH = 400;

  private final Assembly out;
  private final @Nullable String[] names;
  private final SourceFile source;
  private final PlacedFunction placed;
  private final InstructionPrinter printer;
  private @Nullable InstructionStates cursor;

  StateComments(EmitContext unit, PlacedFunction placed) {
    this.out = unit.out();
    this.source = unit.program().source();
    this.placed = placed;
    names = new String[placed.function().pseudos().size()];
    Type result = placed.function().source().signature().result();
    printer = new InstructionPrinter(unit.program().symbols(), result);
  }

  void function() {
    Function function = placed.function().source();
    List<String> parameters =
        function.parameters().stream().map(each -> each + ": " + each.type()).toList();
    Pressure pressure = placed.state().pressure();
    out.comment("func " + function + function.signature().spell(parameters));
    out.comment(
        "at most %s integer and %s float values need a register at once"
            .formatted(pressure.peak(Bank.INTEGER), pressure.peak(Bank.FLOAT)));
  }

  void block(PlacedBlock block) {
    cursor = new InstructionStates(placed.state(), block.block());
    BlockState state = placed.state().of(block.block());
    StringBuilder sets = new StringBuilder();
    addList(sets, "locals", state.locals());
    addList(sets, "imports", state.imports());
    addList(sets, "exports", state.exports());
    addList(sets, "passThrough", state.passThrough());
    addList(sets, "loopRegs", state.loopRegs());
    addList(sets, "initialStacks", state.initialStacks());
    state.inCC().ifPresent(code -> addList(sets, "inCC", List.of(code)));
    state.outCC().ifPresent(code -> addList(sets, "outCC", List.of(code)));
    out.comment("block " + block.block() + (sets.isEmpty() ? "" : ": ") + sets);
    if (!block.onEntry().isEmpty()) {
      StringJoiner registers = new StringJoiner(", ", "    on entry ", "");
      block
          .onEntry()
          .forEach((value, register) -> registers.add(nameOf(value) + " in " + register));
      out.comment(registers.toString());
    }
  }

  /** The span is the next one of the latest block. */
  void instruction(PlacedBlock block, MachineBlock.Span span) {
    InstructionStates states = requireNonNull(cursor);
    states.advanceTo(span);
    Instruction instruction = span.source();
    Origin origin = instruction.origin();
    String line = source.contains(origin) ? "line " + (source.line(origin) + 1) : "added";
    out.comment(line + ": " + printer.print(instruction) + instruction.comments().trailing());
    StringBuilder parts = new StringBuilder(USUAL_LENGTH);
    for (Variable result : instruction.results()) {
      placed
          .resultOf(block, span, result)
          .ifPresent(
              at ->
                  beginPart(parts)
                      .append(result)
                      .append(at.equals(PlacedFunction.FOLDED) ? " " : " in ")
                      .append(at));
    }
    addList(parts, "current", states.current(MOST_NAMES + 1));
    addList(parts, "active", states.active(MOST_NAMES + 1));
    addList(parts, "kill", states.kill());
    if (!parts.isEmpty()) {
      out.comment("    " + parts);
    }
  }

  private static StringBuilder beginPart(StringBuilder parts) {
    return parts.append(parts.isEmpty() ? "" : "; ");
  }

  private void addList(StringBuilder parts, String title, List<Pseudo> pseudos) {
    int count = 0;
    for (int i = 0; i < pseudos.size() && count <= MOST_NAMES; i++) {
      if (pseudos.get(i).variable() != null) {
        if (count++ == 0) {
          beginPart(parts).append(title);
        }
        parts.append(' ').append(count > MOST_NAMES ? "..." : nameOf(pseudos.get(i)));
      }
    }
  }

  private String nameOf(Pseudo pseudo) {
    String name = names[pseudo.id()];
    if (name == null) {
      name = pseudo.toString();
      names[pseudo.id()] = name;
    }
    return name;
  }
}
