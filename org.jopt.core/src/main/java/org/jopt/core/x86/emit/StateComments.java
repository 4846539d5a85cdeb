package org.jopt.core.x86.emit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

  private final Assembly out;
  private final SourceFile source;
  private final PlacedFunction placed;
  private final InstructionPrinter printer;
  private @Nullable InstructionStates cursor;

  StateComments(Unit unit, PlacedFunction placed) {
    this.out = unit.out();
    this.source = unit.program().source();
    this.placed = placed;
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
    List<String> parts = new ArrayList<>();
    addList(parts, "locals", state.locals().stream());
    addList(parts, "imports", state.imports().stream());
    addList(parts, "exports", state.exports().stream());
    addList(parts, "passThrough", state.passThrough().stream());
    addList(parts, "loopRegs", state.loopRegs().stream());
    addList(parts, "initialStacks", state.initialStacks().stream());
    addList(parts, "inCC", state.inCC().stream());
    addList(parts, "outCC", state.outCC().stream());
    out.comment(
        "block " + block.block() + (parts.isEmpty() ? "" : ": ") + String.join("; ", parts));
    List<String> registers = new ArrayList<>();
    block.onEntry().forEach((value, register) -> registers.add(value + " in " + register));
    if (!registers.isEmpty()) {
      out.comment("    on entry " + String.join(", ", registers));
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
    List<String> parts = new ArrayList<>();
    for (Variable result : instruction.results()) {
      placed.resultOf(block, span, result).ifPresent(at -> parts.add(result + " in " + at));
    }
    addList(parts, "current", states.current());
    addList(parts, "active", states.active());
    addList(parts, "kill", states.kill());
    if (!parts.isEmpty()) {
      out.comment("    " + String.join("; ", parts));
    }
  }

  private static void addList(List<String> parts, String title, Stream<Pseudo> pseudos) {
    List<String> names =
        pseudos
            .filter(pseudo -> pseudo.variable() != null)
            .limit(MOST_NAMES + 1)
            .map(Pseudo::toString)
            .collect(Collectors.toCollection(ArrayList::new));
    if (names.size() > MOST_NAMES) {
      names.set(MOST_NAMES, "...");
    }
    if (!names.isEmpty()) {
      parts.add(title + " " + String.join(" ", names));
    }
  }
}
