package org.jopt.core.passes.cleanup;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jopt.core.analysis.Analyses;
import org.jopt.core.analysis.DominatingEntries;
import org.jopt.core.analysis.SsaForm;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Variable;
import org.jopt.core.transform.Rewrite;
import org.jopt.core.values.Paths;
import org.jopt.core.values.ValueNumbers;

/** Turns a computation into a copy where a variable is certain to hold its value already. */
public final class CommonSubexpressions {
  private CommonSubexpressions() {}

  public static void run(Rewrite rewrite) {
    Analyses analyses = rewrite.analyses();
    SsaForm ssa = analyses.ssa();
    ValueNumbers numbers = ValueNumbers.of(analyses, rewrite.symbols());
    Paths assignments = Paths.ofAssignments(analyses);
    Predicate<Instruction> inScope = rewrite.inScope();
    DominatingEntries<Integer, Instruction> holders =
        new DominatingEntries<>(analyses.dominators());
    Map<Instruction, Instruction> replacements = new IdentityHashMap<>();
    for (int block : analyses.dominators().preorder()) {
      for (Instruction instruction : analyses.function().block(block).instructions()) {
        if (!ValueNumbers.isComputation(instruction) || instruction.opcode() == Opcode.COPY) {
          continue;
        }
        int number = numbers.result(instruction);
        Instruction holder = holders.nearest(number, block);
        if (holder != null
            && inScope.test(instruction)
            && stillHolds(holder, instruction, analyses, assignments)) {
          replacements.put(instruction, instruction.asCopyOf(holder.result()));
          rewrite
              .remarks()
              .done(
                  instruction.origin(),
                  () -> instruction.result() + " is already in " + holder.result());
        } else {
          holders.add(number, block, instruction);
        }
      }
    }
    rewrite.function().replaceInstructions(each -> replacements.getOrDefault(each, each));
  }

  private static boolean stillHolds(
      Instruction holder, Instruction later, Analyses analyses, Paths assignments) {
    Variable variable = holder.result();
    return variable.type().equals(later.result().type())
        && (analyses.variables().assignmentCount(variable) == 1
            || assignments.between(
                    holder, assignments.before(later), each -> each.results().contains(variable))
                == null);
  }
}
