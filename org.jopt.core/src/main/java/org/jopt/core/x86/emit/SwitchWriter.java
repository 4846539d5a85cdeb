package org.jopt.core.x86.emit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jopt.core.x86.machine.Immediate;
import org.jopt.core.x86.machine.MachineOperand;
import org.jopt.core.x86.placement.PlacedInstruction;
import org.jspecify.annotations.Nullable;

/** Writes a switch as a binary search whose dense parts are jump tables. */
final class SwitchWriter {
  private static final int FEWEST_CASES_TO_SPLIT = 4;

  /** A table may have this many entries for each case. */
  private static final int SPARSEST_TABLE = 4;

  /** Cases still to be told apart, and the label of that code if it is jumped to. */
  private record Part(@Nullable String label, List<MachineOperand.Case> cases) {}

  private final EmitContext unit;
  private final Assembly out;
  private final List<String> edgeLabels;
  private final List<MachineOperand.Case> cases;
  private final String index;
  private final String work;
  private final String value;

  SwitchWriter(EmitContext unit, PlacedInstruction placed, List<String> edgeLabels) {
    this.unit = unit;
    this.out = unit.out();
    this.edgeLabels = edgeLabels;
    cases = ((MachineOperand.Cases) placed.instruction().operand(3)).sorted();
    index = "%" + placed.locations().get(0);
    work = "%" + placed.locations().get(1);
    value = "%" + placed.locations().get(2);
  }

  void write() {
    Deque<Part> pending = new ArrayDeque<>(List.of(new Part(null, cases)));
    while (!pending.isEmpty()) {
      Part part = pending.pop();
      List<MachineOperand.Case> some = part.cases();
      if (part.label() != null) {
        out.label(part.label());
      }
      if (some.size() < FEWEST_CASES_TO_SPLIT) {
        writeTests(some);
      } else if (Long.compareUnsigned(spread(some), (long) SPARSEST_TABLE * some.size()) < 0) {
        writeTable(some);
      } else {
        int half = some.size() / 2;
        String upper = unit.linkage().newLabel("cases");
        out.line("cmpq", constant(some.get(half).value()), value);
        out.line("jge", upper);
        pending.push(new Part(upper, some.subList(half, some.size())));
        pending.push(new Part(null, some.subList(0, half)));
      }
    }
  }

  /** The distance from the first case to the last, without sign. */
  private static long spread(List<MachineOperand.Case> some) {
    return some.get(some.size() - 1).value() - some.get(0).value();
  }

  private void writeTests(List<MachineOperand.Case> some) {
    for (MachineOperand.Case each : some) {
      out.line("cmpq", constant(each.value()), value);
      out.line("je", edgeLabels.get(each.edge()));
    }
    out.line("jmp", edgeLabels.get(0));
  }

  /** The entries count from the table itself, so they need no relocation when it is loaded. */
  private void writeTable(List<MachineOperand.Case> some) {
    long lowest = some.get(0).value();
    String table = unit.linkage().newLabel("table");
    out.line("movq", value, index);
    if (lowest != 0) {
      out.line("subq", constant(lowest), index);
    }
    out.line("cmpq", constant(spread(some)), index);
    out.line("ja", edgeLabels.get(0));
    out.line("leaq", table + "(%rip)", work);
    out.line("movslq", "(" + work + "," + index + ",4)", index);
    out.line("addq", work, index);
    out.line("jmp", "*" + index);
    int[] edges = new int[(int) spread(some) + 1];
    some.forEach(each -> edges[(int) (each.value() - lowest)] = each.edge());
    out.line(".pushsection .rodata");
    out.line(".balign", Integer.BYTES);
    out.label(table);
    for (int edge : edges) {
      out.line(".long", edgeLabels.get(edge) + "-" + table);
    }
    out.line(".popsection");
  }

  private String constant(long bits) {
    return Immediate.fits(bits) ? "$" + bits : unit.pool().number(bits);
  }
}
