package org.jopt.core.x86.allocate;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import org.jopt.core.x86.machine.Access;
import org.jopt.core.x86.machine.CallingConvention;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.MachineInstruction;
import org.jopt.core.x86.machine.Operation;
import org.jopt.core.x86.machine.Pseudo;
import org.jopt.core.x86.machine.Register;
import org.jopt.core.x86.machine.RegisterSet;
import org.jopt.core.x86.placement.RegisterFile;
import org.jopt.core.x86.state.LoopState;
import org.jopt.core.x86.state.PseudoState;
import org.jopt.core.x86.state.RegisterState;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among free registers, so that moves coalesce: a value goes back to the register that it
 * had, or to the one where it will be wanted by a phi, a copy or the calling convention.
 */
final class Preferences {
  /** How many copies ahead a wish is looked for. */
  private static final int REACH = 4;

  private final RegisterState state;

  // All by pseudo-register.
  private final @Nullable Register[] latest;
  private final @Nullable Register[] demanded;
  private final @Nullable Pseudo[] copiedTo;
  private final BitSet feedsPhi = new BitSet();

  private @Nullable LoopState loop;
  private @Nullable RegisterFile header;

  Preferences(RegisterState state) {
    this.state = state;
    int count = state.function().pseudos().size();
    latest = new Register[count];
    demanded = new Register[count];
    copiedTo = new Pseudo[count];
    for (MachineBlock block : state.function().blocks()) {
      for (MachineInstruction instruction : block.instructions()) {
        noteWishes(instruction);
      }
      for (MachineBlock.Edge edge : block.edges()) {
        for (MachineBlock.Copy copy : edge.copies()) {
          if (copy.from() instanceof Pseudo operand) {
            copiedTo[operand.id()] = copy.to();
            feedsPhi.set(operand.id());
          }
        }
      }
    }
  }

  private void noteWishes(MachineInstruction instruction) {
    for (Access access : instruction.accesses()) {
      int id = access.pseudo().id();
      boolean copied =
          access.role() == Access.Role.READ_INTO_RESULT
              || (instruction.operation() == Operation.MOVE && !access.isWrite());
      if (!access.isWrite()
          && access.fixed() instanceof Register register
          && demanded[id] == null) {
        demanded[id] = register;
      } else if (copied && !feedsPhi.get(id)) {
        copiedTo[id] = instruction.access(0).pseudo();
      }
    }
  }

  /** From now on, choices are for a block of this loop, whose header starts with that file. */
  void enter(@Nullable LoopState around, @Nullable RegisterFile atHeader) {
    loop = around;
    header = atHeader;
  }

  /** One of the free registers, of which there must be some. */
  Register choose(Pseudo value, RegisterSet free) {
    Register best = wish(value, free);
    if (best != null) {
      return best;
    }
    int leastTrouble = Integer.MAX_VALUE;
    for (int rest = free.mask(); rest != 0; rest &= rest - 1) {
      Register register = Register.lowest(rest);
      int trouble = trouble(value, register);
      if (trouble == 0) {
        return register;
      } else if (trouble < leastTrouble) {
        leastTrouble = trouble;
        best = register;
      }
    }
    return requireNonNull(best);
  }

  /** Ranks the reasons why the value, or another, would have to move out of the register. */
  private int trouble(Pseudo value, Register register) {
    PseudoState life = state.of(value);
    boolean lostInCall = life.pushState() && !CallingConvention.CALLEE_SAVED.contains(register);
    boolean wantedForNextTrip = header != null && header.holder(register) != null;
    return (lostInCall ? 4 : 0) + (life.crosses(register) ? 2 : 0) + (wantedForNextTrip ? 1 : 0);
  }

  /** The one among the choices that would save a move, if any. */
  @Nullable Register wish(Pseudo value, RegisterSet choices) {
    boolean needsShelter =
        state.of(value).pushState()
            && (loop == null || loop.callsOnEveryTrip())
            && !choices.within(CallingConvention.CALLEE_SAVED).isEmpty();
    Pseudo wisher = value;
    for (int step = 0; step < REACH && wisher != null; step++) {
      Register had = latest[wisher.id()];
      if (had != null
          && choices.contains(had)
          && (!needsShelter || CallingConvention.CALLEE_SAVED.contains(had))) {
        return had;
      }
      Register wanted = demanded[wisher.id()];
      if (wanted != null
          && choices.contains(wanted)
          && !(needsShelter || (step > 0 && state.of(value).crosses(wanted)))) {
        return wanted;
      }
      wisher = copiedTo[wisher.id()];
    }
    return null;
  }

  /** Remembers where a value was made, or where a block expects it. */
  void settle(Pseudo value, Register register) {
    latest[value.id()] = register;
    Pseudo phi = copiedTo[value.id()];
    // The phi's other operands then aim for the same register.
    if (phi != null && feedsPhi.get(value.id()) && latest[phi.id()] == null) {
      latest[phi.id()] = register;
    }
  }
}
