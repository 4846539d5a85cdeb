package org.jopt.core.passes.cleanup;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jopt.core.analysis.Analyses;
import org.jopt.core.analysis.Definition;
import org.jopt.core.analysis.SsaForm;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.transform.Rewrite;

/** Removes instructions that no effect depends on, cycles of them included. Control flow stays. */
public final class DeadCode {
  private DeadCode() {}

  public static void run(Rewrite rewrite) {
    Function function = rewrite.function();
    Analyses analyses = Analyses.of(function);
    Set<Instruction> dead = find(analyses, rewrite.inScope());
    for (Instruction instruction : function.instructions().filter(dead::contains).toList()) {
      rewrite
          .remarks()
          .done(
              instruction.origin(),
              () -> "removed " + instruction.result() + ", which nothing needs");
    }
    function.blocks().forEach(block -> block.removeIf(dead::contains));
  }

  /** Removes those that {@link #find} gives. */
  public static void remove(Function function, Predicate<Instruction> candidates) {
    Set<Instruction> dead = find(Analyses.of(function), candidates);
    function.blocks().forEach(block -> block.removeIf(dead::contains));
  }

  /** Those of the candidates that can go if all other instructions stay. */
  public static Set<Instruction> find(Analyses analyses, Predicate<Instruction> candidates) {
    SsaForm ssa = analyses.ssa();
    Set<Instruction> dead = new HashSet<>();
    Deque<Definition> needed = new ArrayDeque<>();
    for (int block : analyses.cfg().reversePostorder()) {
      for (Instruction instruction : analyses.function().block(block).instructions()) {
        if (instruction.hasEffect()
            || instruction.opcode() == Opcode.CATCH
            || !candidates.test(instruction)) {
          addReads(ssa, instruction, needed);
        } else {
          dead.add(instruction);
        }
      }
    }
    Set<Definition> seen = new HashSet<>();
    while (!needed.isEmpty()) {
      Definition definition = needed.pop();
      if (seen.add(definition)) {
        needed.addAll(definition.inputs());
        Instruction instruction = definition.instruction();
        if (instruction != null && dead.remove(instruction)) {
          addReads(ssa, instruction, needed);
        }
      }
    }
    return dead;
  }

  private static void addReads(SsaForm ssa, Instruction instruction, Deque<Definition> needed) {
    for (int position = 0; position < instruction.values().size(); position++) {
      Definition read = ssa.read(instruction, position);
      if (read != null) {
        needed.add(read);
      }
    }
  }
}
