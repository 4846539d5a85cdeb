package org.jopt.core.x86.emit;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jopt.core.source.Origin;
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

/** Writes the instructions of one function that stay within their block. */
final class InstructionWriter {
  private record Stub(String label, Origin origin) {}

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(?:out|(\\d)(?::(\\w))?)}");

  private final Unit unit;
  private final Assembly out;
  private final MoveWriter moves;
  private final int outgoingBytes;

  /** The label of the code that reports each message. */
  private final Map<String, Stub> traps = new LinkedHashMap<>();

  InstructionWriter(Unit unit, MoveWriter moves, int outgoingBytes) {
    this.unit = unit;
    this.out = unit.out();
    this.moves = moves;
    this.outgoingBytes = outgoingBytes;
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

  /** The code that the function's traps jump to, out of the way of the rest. */
  void writeTraps() {
    traps.forEach(
        (message, stub) -> {
          out.from(stub.origin());
          out.label(stub.label());
          out.line("leaq", unit.pool().message(message), "%rdi");
          unit.callRuntime("trap");
        });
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
      return (symbol instanceof ClassSymbol.TypeId ? "$" : "") + unit.classes().nameOf(symbol);
    } else if (operand instanceof MachineOperand.TrapSite site) {
      String message = site.trap().report(unit.program().source(), site.origin());
      return traps
          .computeIfAbsent(
              message, unused -> new Stub(unit.linkage().newLabel("trap"), site.origin()))
          .label();
    }
    return ((Condition) operand).suffix();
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
