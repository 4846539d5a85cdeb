package org.jopt.core.passes.taus;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jopt.core.analysis.Definition;
import org.jopt.core.evidence.Claim;
import org.jopt.core.evidence.Proof;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Reference;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Variable;
import org.jopt.core.source.Origin;
import org.jspecify.annotations.Nullable;

/**
 * Turns a proof into a tau variable. Where several definitions meet, or the evidence may be
 * overwritten before it is needed, the reference gets a parallel tau for the claim: a tau
 * assignment beside each assignment that matters, and a tau phi beside each phi.
 */
final class ParallelTaus {
  private record Key(Variable reference, Claim claim) {}

  private final EvidenceEdits edits;
  private final Map<Key, Variable> parallels = new HashMap<>();
  private final Map<Proof, @Nullable Variable> answers = new HashMap<>();
  private final Set<Proof> accompanied = new HashSet<>();
  private final Deque<Proof> pending = new ArrayDeque<>();

  ParallelTaus(EvidenceEdits edits) {
    this.edits = edits;
  }

  /** A variable that holds the evidence wherever the proof's definition reaches. */
  Variable evidence(Proof proof) {
    Variable evidence = lookUp(proof);
    while (!pending.isEmpty()) {
      accompany(pending.remove());
    }
    return evidence;
  }

  private Variable lookUp(Proof proof) {
    Variable lasting = lastingEvidence(proof);
    return lasting != null ? lasting : parallel(proof);
  }

  /** Evidence in a variable that nothing overwrites, found by following copies back; or null. */
  private @Nullable Variable lastingEvidence(Proof proof) {
    List<Proof> chain = new ArrayList<>();
    Proof source = proof;
    while (source.step() == Proof.Step.FORWARD && !answers.containsKey(source)) {
      chain.add(source);
      source = premise(source, 0);
    }
    Variable found = answers.containsKey(source) ? answers.get(source) : ownEvidence(source);
    for (Proof link : chain) {
      answers.put(link, found);
    }
    return found;
  }

  private @Nullable Variable ownEvidence(Proof proof) {
    if (proof.step() == Proof.Step.DECLARED) {
      return edits.safe();
    }
    Definition definition = requireNonNull(proof.definition());
    Instruction instruction = definition.instruction();
    if (instruction == null) {
      return null;
    }
    if (proof.step() == Proof.Step.CAST) {
      List<Variable> taus = castEvidence(instruction);
      if (taus.size() == 1 && edits.isAssignedOnce(taus.get(0))) {
        return taus.get(0);
      }
    }
    return edits.isAssignedOnce(definition.variable()) ? parallel(proof) : null;
  }

  private static List<Variable> castEvidence(Instruction cast) {
    return cast.uses().stream().filter(each -> each.type() == Scalar.TAU).distinct().toList();
  }

  /** The parallel variable, which will be assigned beside this definition. */
  private Variable parallel(Proof proof) {
    if (accompanied.add(proof)) {
      pending.add(proof);
    }
    Variable reference = requireNonNull(proof.definition()).variable();
    Claim claim = proof.claim();
    String about =
        switch (claim.kind()) {
          case NON_NULL -> "nonnull";
          case HAS_TYPE -> "is" + simpleName(claim.type());
          case EXACT_TYPE -> "exactly" + simpleName(claim.type());
        };
    return parallels.computeIfAbsent(
        new Key(reference, claim),
        key -> edits.newTau(reference.name() + "." + about, reference.origin()));
  }

  private static String simpleName(Reference type) {
    return type.base().substring(type.base().lastIndexOf('.') + 1)
        + (type.isArray() ? "Array" : "");
  }

  private void accompany(Proof proof) {
    Definition definition = requireNonNull(proof.definition());
    Variable tau = parallel(proof);
    Instruction beside = definition.instruction();
    if (beside != null) {
      edits.addAfter(beside, companion(proof, tau, beside));
    } else if (definition.kind() == Definition.Kind.ENTRY) {
      edits.addAtStart(Instruction.copy(tau, edits.safe(), definition.variable().origin()));
    } else {
      // The values that meet at a join are all in the same variable.
      for (int i = 0; i < proof.premises().size(); i++) {
        parallel(premise(proof, i));
      }
    }
  }

  private Instruction companion(Proof proof, Variable tau, Instruction beside) {
    Origin origin = beside.origin();
    return switch (proof.step()) {
      case DECLARED -> Instruction.copy(tau, edits.safe(), origin);
      case FORWARD -> Instruction.copy(tau, lookUp(premise(proof, 0)), origin);
      case CAST -> {
        List<Variable> taus = castEvidence(beside);
        yield taus.size() == 1
            ? Instruction.copy(tau, taus.get(0), origin)
            : new Instruction(Opcode.TAU_AND, Scalar.VOID, List.of(tau), taus, origin);
      }
      case CHOICE -> {
        Iterator<@Nullable Proof> premises = proof.premises().iterator();
        List<? extends Operand> operands =
            beside
                .mapValuesAt(
                    (position, value) ->
                        beside.isPhi() || position > 0 ? orAnything(premises.next()) : value)
                .operands();
        yield new Instruction(beside.opcode(), Scalar.TAU, List.of(tau), operands, origin);
      }
    };
  }

  /** Any tau will do for an unreachable predecessor. */
  private Variable orAnything(@Nullable Proof premise) {
    return premise == null ? edits.safe() : lookUp(premise);
  }

  private static Proof premise(Proof proof, int index) {
    return requireNonNull(proof.premises().get(index));
  }
}
