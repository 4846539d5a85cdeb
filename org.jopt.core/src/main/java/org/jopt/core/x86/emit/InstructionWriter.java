package org.jopt.core.x86.emit;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jopt.core.ir.Trap;
import org.jopt.core.x86.machine.Access;
import org.jopt.core.x86.machine.Bank;
import org.jopt.core.x86.machine.ClassSymbol;
import org.jopt.core.x86.machine.Condition;
import org.jopt.core.x86.machine.Global;
import org.jopt.core.x86.machine.Immediate;
import org.jopt.core.x86.machine.Location;
import org.jopt.core.x86.machine.MachineInstruction;
import org.jopt.core.x86.machine.MachineOperand;
import org.jopt.core.x86.machine.StackSlot;
import org.jopt.core.x86.machine.Width;
import org.jopt.core.x86.placement.PlacedInstruction;
import org.jspecify.annotations.Nullable;

/** Writes the instructions of one function, but for its jumps and returns. */
final class InstructionWriter {
  /** Where an instruction leaves what it throws, and the label of its edge to the handler. */
  private record Handler(Access thrown, String edge) {}

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(?:out|(\\d)(?::(\\w))?)}");

  private final Unit unit;
  private final Assembly out;
  private final MoveWriter moves;
  private final int outgoingBytes;

  private final StubWriter stubs;

  /** That of the instruction being written. */
  private @Nullable Handler handler;

  InstructionWriter(Unit unit, MoveWriter moves, StubWriter stubs, int outgoingBytes) {
    this.stubs = stubs;
    this.unit = unit;
    this.out = unit.out();
    this.moves = moves;
    this.outgoingBytes = outgoingBytes;
  }

  void writeWithHandler(PlacedInstruction placed, Access thrown, String edge) {
    handler = new Handler(thrown, edge);
    write(placed);
    handler = null;
  }

  void write(PlacedInstruction placed) {
    MachineInstruction instruction = placed.instruction();
    switch (instruction.operation()) {
      case ENTER, RESERVE -> {}
      case MOVE ->
          moves.write(
              instruction.operands().get(1) instanceof Immediate constant
                  ? constant
                  : placed.locations().get(1),
              placed.locations().get(0));
      case SET -> writeSet(placed);
      case SELECT -> writeSelect(placed);
      case CALL -> writeCall(placed);
      default -> instruction.operation().assembly().forEach(line -> expand(line, placed));
    }
  }

  private void writeSet(PlacedInstruction placed) {
    Condition condition = (Condition) placed.instruction().operands().get(2);
    expand("set{2} {0}", placed);
    if (condition.readsParity()) {
      out.line("jnp 1f");
      expand(condition == Condition.FLOAT_EQUAL ? "movb $0, {0}" : "movb $1, {0}", placed);
      out.label("1");
    }
    expand("movzbl {0}, {0:l}", placed);
  }

  private void writeSelect(PlacedInstruction placed) {
    Condition condition = (Condition) placed.instruction().operands().get(4);
    if (placed.instruction().access(0).width().bank() == Bank.INTEGER && !condition.readsParity()) {
      expand("cmov{4} {2}, {0}", placed);
    } else {
      jumpIf(condition.negated(), "1f");
      moves.write(placed.locations().get(2), placed.locations().get(0));
      out.label("1");
    }
  }

  private void writeCall(PlacedInstruction placed) {
    if (placed.instruction().operands().stream()
        .anyMatch(MachineOperand.TrapSite.class::isInstance)) {
      expand("testq {0}, {0}", placed);
      expand("jz {1}", placed);
    }
    if (placed.instruction().operands().get(0) instanceof Global callee) {
      out.line("call", unit.linkage().nameOf(callee) + (callee.isImported() ? "@PLT" : ""));
    } else {
      expand("call *{0}", placed);
    }
  }

  void jumpIf(Condition condition, String label) {
    if (condition.readsParity()) {
      out.line("jp", condition == Condition.FLOAT_EQUAL ? "9f" : label);
    }
    out.line("j" + condition.suffix(), label);
    if (condition == Condition.FLOAT_EQUAL) {
      out.label("9");
    }
  }

  /** Writes one line in the notation of {@link Operation}. */
  private void expand(String template, PlacedInstruction placed) {
    if (template.endsWith(":")) {
      out.label(template.substring(0, template.length() - 1));
      return;
    }
    out.line(
        PLACEHOLDER
            .matcher(template)
            .replaceAll(match -> Matcher.quoteReplacement(fill(match, placed))));
  }

  private String fill(MatchResult placeholder, PlacedInstruction placed) {
    if (placeholder.group(1) == null) {
      return Integer.toString(outgoingBytes);
    }
    int position = Integer.parseInt(placeholder.group(1));
    if (placeholder.group(2) == null) {
      return spell(placed.instruction().operands().get(position), placed);
    }
    Access access = placed.instruction().access(position);
    return switch (placeholder.group(2)) {
      case "s" -> access.width().suffix();
      case "x" -> access.width() == Width.QUAD ? "cqto" : "cltd";
      case "l" -> Assembly.location(placed.locationOf(access), Width.LONG);
      default -> throw new IllegalArgumentException("no such placeholder: " + placeholder.group());
    };
  }

  private String spell(MachineOperand operand, PlacedInstruction placed) {
    if (operand instanceof Access access) {
      return Assembly.location(placed.locationOf(access), access.width());
    } else if (operand instanceof Immediate constant) {
      return "$" + constant.bits();
    } else if (operand instanceof MachineOperand.Memory memory) {
      return address(memory, placed);
    } else if (operand instanceof MachineOperand.Argument argument) {
      return argument.offset() + "(%rsp)";
    } else if (operand instanceof MachineOperand.Pooled constant) {
      return unit.pool().number(constant.bits());
    } else if (operand instanceof MachineOperand.Text text) {
      return unit.pool().string(text.bytes().toArray());
    } else if (operand instanceof Global global) {
      return unit.linkage().nameOf(global);
    } else if (operand instanceof ClassSymbol symbol) {
      return (symbol instanceof ClassSymbol.TypeId || symbol instanceof ClassSymbol.NoAnswerId
              ? "$"
              : "")
          + unit.classes().nameOf(symbol);
    } else if (operand instanceof MachineOperand.TrapSite site) {
      return trap(site, placed);
    } else if (operand instanceof MachineOperand.StopSite site) {
      return stubs.stop(site);
    } else if (operand instanceof MachineOperand.ThrowSite site) {
      return stubs.throwOut(site);
    }
    return ((Condition) operand).suffix();
  }

  private String trap(MachineOperand.TrapSite site, PlacedInstruction placed) {
    String trap =
        handler == null
            ? stubs.trap(site)
            : stubs.caughtTrap(site, spell(handler.thrown(), placed), handler.edge());
    if (site.trap() != Trap.BAD_ELEMENT || !unit.hasExternTypes()) {
      return trap;
    }
    List<Location> places = placed.locations();
    return stubs.unlessNoAnswer(
        trap,
        Assembly.location(places.get(0), Width.LONG),
        Assembly.location(places.get(1), Width.QUAD),
        Assembly.location(places.get(2), Width.QUAD),
        site.origin());
  }

  private String address(MachineOperand.Memory memory, PlacedInstruction placed) {
    if (memory.base() instanceof Global global) {
      return Assembly.plus(unit.linkage().nameOf(global), memory.offset()) + "(%rip)";
    }
    if (memory.base() instanceof ClassSymbol symbol) {
      return Assembly.plus(unit.classes().nameOf(symbol), memory.offset()) + "(%rip)";
    }
    Location base = placed.locationOf((Access) memory.base());
    int offset = memory.offset() + (base instanceof StackSlot item ? item.offset() : 0);
    String registers = base instanceof StackSlot ? "%rbp" : "%" + base;
    if (memory.index() != null) {
      registers += ",%" + placed.locationOf(memory.index()) + "," + memory.scale();
    }
    return (offset == 0 ? "" : offset) + "(" + registers + ")";
  }
}
