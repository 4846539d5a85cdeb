package org.jopt.core.transform;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jopt.core.analysis.Facts;
import org.jopt.core.analysis.Loop;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.InstructionMap;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Variable;

/** The part of a function that a pass may rewrite. It adds what that part needs elsewhere. */
public sealed interface Scope {
  Scope FUNCTION = new WholeFunction();

  /** Everything. */
  record WholeFunction() implements Scope {}

  /** The assignments of one variable. */
  record OfVariable(Variable variable) implements Scope {}

  /** One instruction. */
  record OfInstruction(Instruction instruction) implements Scope {}

  /** The innermost loop that holds the block, and the loops inside it. */
  record OfLoop(Label block) implements Scope {}

  /** Tells the reachable instructions in this scope from the function's others. */
  default Predicate<Instruction> covers(Facts facts) {
    boolean all =
        this instanceof WholeFunction
            && facts.cfg().reversePostorder().length == facts.function().blocks().size();
    return all ? instruction -> true : instructions(facts)::contains;
  }

  /** The reachable instructions in this scope. */
  default Set<Instruction> instructions(Facts facts) {
    int[] blocks = facts.cfg().reversePostorder();
    if (this instanceof OfLoop scope) {
      Loop loop = facts.loops().around(scope.block().id());
      blocks = loop == null ? new int[0] : facts.loops().blocks(loop);
    }
    return Arrays.stream(blocks)
        .mapToObj(facts.function()::block)
        .flatMap(block -> block.instructions().stream())
        .filter(each -> !(this instanceof OfInstruction scope) || scope.instruction() == each)
        .filter(
            each ->
                !(this instanceof OfVariable scope) || each.results().contains(scope.variable()))
        .collect(Collectors.toCollection(InstructionMap::newSet));
  }

  /** Outermost first. A narrower scope than the function means the one loop around it. */
  default List<Loop> loops(Facts facts) {
    List<Loop> loops = new ArrayList<>(facts.loops().all());
    Collections.reverse(loops);
    if (this instanceof OfLoop one) {
      loops.removeIf(loop -> loop != facts.loops().around(one.block().id()));
    } else if (!(this instanceof WholeFunction)) {
      Set<Instruction> chosen = instructions(facts);
      loops.retainAll(
          facts.function().blocks().stream()
              .filter(block -> block.instructions().stream().anyMatch(chosen::contains))
              .map(block -> facts.loops().around(block.id()))
              .toList());
    }
    return loops;
  }

  /** The variables that the scope names or assigns. */
  default Predicate<Variable> variables(Facts facts) {
    if (this instanceof WholeFunction) {
      return variable -> true;
    }
    if (this instanceof OfVariable scope) {
      return scope.variable()::equals;
    }
    Set<Variable> assigned = new HashSet<>();
    instructions(facts).forEach(instruction -> assigned.addAll(instruction.results()));
    return assigned::contains;
  }
}
