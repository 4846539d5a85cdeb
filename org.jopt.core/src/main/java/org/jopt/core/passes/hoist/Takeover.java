package org.jopt.core.passes.hoist;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jopt.core.analysis.Analyses;
import org.jopt.core.analysis.Loop;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jopt.core.passes.cleanup.CopyPropagation;
import org.jopt.core.passes.cleanup.DeadCode;
import org.jopt.core.source.Comments;
import org.jopt.core.values.ValueNumbers;

/**
 * Lets stand-ins replace the instructions that they make redundant, touching nothing else. Where
 * the original goes altogether, its stand-in takes its comment and, if it can, its name, so that
 * the line seems to move.
 */
final class Takeover {
  private final Function function;
  private final Map<Instruction, Instruction> replacements = new IdentityHashMap<>();
  private final Set<Instruction> copies = new HashSet<>();
  private final Set<Instruction> removed = new HashSet<>();

  // By stand-in variable, since propagating copies may rebuild a stand-in.
  private final Map<Variable, Instruction> originals = new LinkedHashMap<>();
  private final Map<Variable, Comments> comments = new HashMap<>();
  private final Map<Value, Variable> names = new HashMap<>();

  private Takeover(Function function) {
    this.function = function;
  }

  /** Gives, for each redundant original, the instruction before the loop that replaces it. */
  static Map<Instruction, Instruction> run(
      Analyses analyses, ValueNumbers numbers, List<Injection> injections) {
    Takeover takeover = new Takeover(analyses.function());
    LoopAssignments assignments = new LoopAssignments(analyses);
    for (Injection injection : injections) {
      Loop loop = requireNonNull(analyses.loops().around(injection.header()));
      takeover.findRedundant(
          numbers,
          injection,
          variable -> assignments.canAssignEarly(variable, loop, injection.preheader()));
    }
    takeover.clearUp();
    return takeover.rename();
  }

  private void findRedundant(
      ValueNumbers numbers, Injection injection, Predicate<Variable> canAssignEarly) {
    Set<Variable> readEarly = new HashSet<>();
    injection.entries().forEach(entry -> readEarly.addAll(entry.standIn().uses()));
    for (Injection.Entry entry : injection.entries()) {
      Instruction original = entry.original();
      Variable standIn = entry.standIn().result();
      if (numbers.result(original) != numbers.result(entry.standIn())) {
        continue;
      }
      Instruction copy = original.asCopyOf(standIn);
      replacements.put(original, copy);
      originals.put(standIn, original);
      if (canAssignEarly.test(original.result()) && !readEarly.contains(original.result())) {
        names.put(standIn, original.result());
        removed.add(copy);
      } else {
        copies.add(copy);
      }
    }
  }

  private void clearUp() {
    function.replaceInstructions(each -> replacements.getOrDefault(each, each));
    if (!copies.isEmpty()) {
      CopyPropagation.propagate(Analyses.of(function), copies::contains);
      removed.addAll(DeadCode.find(Analyses.of(function), copies::contains));
    }
    function.replaceInstructions(each -> removed.contains(each) ? handOverComments(each) : each);
    function.blocks().forEach(block -> block.removeIf(removed::contains));
  }

  private Instruction handOverComments(Instruction copy) {
    comments.put((Variable) copy.value(0), copy.comments().attached());
    Instruction bare = copy.withComments(copy.comments().detached());
    removed.add(bare);
    return bare;
  }

  private Map<Instruction, Instruction> rename() {
    Set<Variable> inUse = new HashSet<>(function.parameters());
    inUse.addAll(names.values());
    function
        .instructions()
        .forEach(
            each -> {
              inUse.addAll(each.results());
              inUse.addAll(each.uses());
            });
    originals.forEach(
        (standIn, original) -> {
          if (inUse.add(original.result())) {
            names.put(standIn, original.result());
          }
        });
    Map<Instruction, Instruction> moved = new IdentityHashMap<>();
    function.replaceInstructions(
        each -> {
          Instruction renamed =
              each.mapValues(value -> names.containsKey(value) ? names.get(value) : value);
          Instruction original = each.results().size() == 1 ? originals.get(each.result()) : null;
          if (original != null) {
            renamed =
                renamed
                    .withResults(List.of(names.getOrDefault(each.result(), each.result())))
                    .withComments(comments.getOrDefault(each.result(), Comments.NONE));
            moved.put(original, renamed);
          }
          return renamed;
        });
    return moved;
  }
}
