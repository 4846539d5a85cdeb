package org.jopt.core.evidence;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jopt.core.analysis.Definition;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Value;
import org.jopt.core.source.Origin;
import org.jspecify.annotations.Nullable;

/**
 * One question, whether a claim holds of one value, with the questions that it leads to. These form
 * cycles through loops.
 */
public final class Proof {
  /** How the value's definition bears on the claim. */
  public enum Step {
    /** Its declared type decides. If that proves the claim, the evidence is {@code tau.safe}. */
    DECLARED,
    /** It is a cast to the claimed class or a subclass, whose own evidence serves. */
    CAST,
    /** It is another value under a new name. */
    FORWARD,
    /** It is one of several values: a phi, a select, or several assignments. */
    CHOICE
  }

  private final Claim claim;
  private final Value subject;
  private final @Nullable Definition definition;

  // Filled in by Proofs.
  Step step = Step.DECLARED;
  final List<@Nullable Proof> premises = new ArrayList<>();
  final List<Proof> dependents = new ArrayList<>();
  @Nullable Known known;
  @Nullable Proof gap;
  boolean mayHold;
  boolean passesCast;

  Proof(Claim claim, Value subject, @Nullable Definition definition) {
    this.claim = claim;
    this.subject = subject;
    this.definition = definition;
  }

  public Claim claim() {
    return claim;
  }

  /** Null for a literal. */
  public @Nullable Definition definition() {
    return definition;
  }

  public Step step() {
    return step;
  }

  /** In the order of the operands or predecessors; null for a phi's unreachable predecessor. */
  public List<@Nullable Proof> premises() {
    return Collections.unmodifiableList(premises);
  }

  /** Whether every definition that reaches proves the claim. */
  public boolean holds() {
    return gap == null;
  }

  /** Whether every definition that reaches contradicts it. */
  public boolean isRefuted() {
    return !mayHold;
  }

  /** For a claim that is not proved, what a definition that fails to prove it does say. */
  public String gap() {
    Proof open = requireNonNull(gap);
    return open.definition == null
        ? "the literal " + open.subject + " reaches it"
        : open.subject + " " + requireNonNull(open.known).describe(claim.kind());
  }

  /** Where that definition is, unless it is a literal. */
  public @Nullable Origin gapOrigin() {
    return requireNonNull(gap).origin();
  }

  /** The definitions on which a proof finally rests. */
  public List<Origin> grounds() {
    Set<Origin> grounds = new LinkedHashSet<>();
    Set<Proof> seen = new HashSet<>(List.of(this));
    Deque<Proof> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      Proof next = pending.remove();
      for (Proof premise : next.premises) {
        if (premise != null && premise.definition == null) {
          Optional.ofNullable(next.origin()).ifPresent(grounds::add);
        } else if (premise != null && seen.add(premise)) {
          pending.add(premise);
        }
      }
      if (next.premises.isEmpty()) {
        Optional.ofNullable(next.origin()).ifPresent(grounds::add);
      }
    }
    return List.copyOf(grounds);
  }

  private @Nullable Origin origin() {
    if (definition == null) {
      return null;
    }
    Instruction instruction = definition.instruction();
    return instruction == null ? definition.variable().origin() : instruction.origin();
  }
}
