package org.jopt.core.transform;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jopt.core.analysis.Facts;
import org.jopt.core.analysis.UnassignedReads;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.InstructionMap;
import org.jopt.core.ir.Reference;
import org.jopt.core.ir.Type;
import org.jopt.core.ir.Variable;
import org.jopt.core.symbols.Hierarchy;
import org.jopt.core.symbols.Symbols;
import org.jopt.core.symbols.Typing;
import org.jspecify.annotations.Nullable;

/**
 * Text says nothing of a variable but its assignments, so a pass that removes or moves one can
 * leave a function that runs correctly but would not read back. This mends that after every pass.
 */
public final class Validity {
  private Validity() {}

  public static void restore(Function function, Symbols symbols, boolean isInSsa) {
    List<UnassignedReads.Read> reads =
        isInSsa ? List.of() : UnassignedReads.find(Facts.of(function));
    if (!reads.isEmpty()) {
      writeUndefs(function, reads);
    }
    Set<Variable> mayBeUnassigned = new HashSet<>();
    reads.stream()
        .filter(read -> !read.always())
        .forEach(read -> mayBeUnassigned.add(read.variable()));
    keepReferenceTypes(function, symbols, mayBeUnassigned);
  }

  /** A read that no assignment reaches gave zero before, too. */
  private static void writeUndefs(Function function, List<UnassignedReads.Read> reads) {
    Map<Instruction, BitSet> orphans = new InstructionMap<>();
    for (UnassignedReads.Read read : reads) {
      if (read.always()) {
        orphans.computeIfAbsent(read.instruction(), key -> new BitSet()).set(read.position());
      }
    }
    function.replaceInstructions(
        instruction -> {
          BitSet positions = orphans.get(instruction);
          return positions == null
              ? instruction
              : instruction.mapValuesAt(
                  (position, value) ->
                      positions.get(position) ? Constant.undef(value.type()) : value);
        });
  }

  /**
   * Where the remaining assignments imply a type that will not do, a self-copy states the old one.
   */
  private static void keepReferenceTypes(
      Function function, Symbols symbols, Set<Variable> mayBeUnassigned) {
    if (!function.hasReferences()) {
      return;
    }
    Hierarchy hierarchy = new Hierarchy(symbols);
    Set<Variable> drifted = new HashSet<>();
    List<Instruction> assignments =
        function.instructions().filter(Validity::assignsReference).toList();
    @Nullable Type[] types =
        new Typing(symbols, function.signature().result())
            .impliedTypes(assignments, function.variables().size());
    for (Variable variable : function.variables()) {
      Type implied = types[variable.id()];
      boolean excludesNull = implied instanceof Reference reference && reference.nonNull();
      if (implied != null
          && !function.isParameter(variable)
          && (!hierarchy.isAssignable(implied, variable.type())
              || (excludesNull && mayBeUnassigned.contains(variable)))) {
        drifted.add(variable);
      }
    }
    for (Block block : function.blocks()) {
      for (Instruction instruction : List.copyOf(block.instructions())) {
        if (instruction.results().size() == 1 && drifted.remove(instruction.result())) {
          Variable variable = instruction.result();
          addAfter(
              function,
              block,
              instruction,
              Instruction.copy(variable, variable, instruction.origin()));
        }
      }
    }
  }

  private static boolean assignsReference(Instruction instruction) {
    return instruction.results().size() == 1 && instruction.result().type() instanceof Reference;
  }

  private static void addAfter(
      Function function, Block block, Instruction place, Instruction added) {
    Instruction.Unwind unwind = place.unwind();
    if (unwind != null) {
      Edges.split(function, block, function.block(requireNonNull(unwind.next())))
          .addBeforeTerminator(List.of(added));
    } else {
      int firstFree = block.firstFreePosition();
      block.instructions().add(Math.max(firstFree, block.instructions().indexOf(place) + 1), added);
    }
  }
}
