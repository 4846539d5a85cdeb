package org.jopt.core.passes.cleanup;

import java.util.Map;
import java.util.function.Predicate;
import org.jopt.core.analysis.Analyses;
import org.jopt.core.analysis.DominatingEntries;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.InstructionMap;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Variable;
import org.jopt.core.transform.Rewrite;
import org.jopt.core.values.Paths;
import org.jopt.core.values.ValueNumbers;
import org.jspecify.annotations.Nullable;

/** Turns a computation into a copy where a variable is certain to hold its value already. */
public final class CommonSubexpressions {
  private CommonSubexpressions() {}

  public static void run(Rewrite rewrite) {
    Analyses analyses = rewrite.analyses();
    ValueNumbers numbers = ValueNumbers.of(analyses, rewrite.symbols());
    Paths assignments = analyses.variables().areAll() ? null : Paths.ofAssignments(analyses);
    Predicate<Instruction> inScope = rewrite.inScope();
    DominatingEntries<Integer, Instruction> holders =
        new DominatingEntries<>(analyses.dominators());
    Map<Instruction, Instruction> replacements = new InstructionMap<>();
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
    rewrite.function().replace(replacements);
  }

  private static boolean stillHolds(
      Instruction holder, Instruction later, Analyses analyses, @Nullable Paths assignments) {
    Variable variable = holder.result();
    return variable.type().equals(later.result().type())
        && (assignments == null
            || analyses.variables().assignmentCount(variable) == 1
            || assignments.between(
                    holder, assignments.before(later), each -> each.results().contains(variable))
                == null);
  }
}
