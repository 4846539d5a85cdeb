package org.jopt.core.x86.allocate;

import static java.util.Objects.requireNonNull;

import org.jopt.core.x86.machine.Immediate;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.MoveSource;
import org.jopt.core.x86.machine.Pseudo;
import org.jopt.core.x86.machine.Register;
import org.jopt.core.x86.placement.Eviction;
import org.jopt.core.x86.placement.Shuffle;

/** Finds the moves that take the registers at the end of a block to those that a successor has. */
final class EdgeResolver {
  private final Context context;
  private final MachineBlock.Edge edge;
  private final MachineBlock target;
  private final RegisterFile exit;
  private final RegisterFile entry;
  private final ParallelMove moves = new ParallelMove();

  EdgeResolver(Context context, MachineBlock.Edge edge, RegisterFile exit, RegisterFile entry) {
    this.context = context;
    this.edge = edge;
    this.target = context.state().function().block(edge.target());
    this.exit = exit;
    this.entry = entry;
  }

  Shuffle resolve() {
    SpillSlots slots = context.slots();
    exit.forEach(
        (value, register) -> {
          if (exit.isDirty(value) && !entry.isDirty(value) && livesOn(value)) {
            moves.store(whyInMemory(value), register, slots.of(value));
          }
        });
    entry.forEach(
        (value, register) -> {
          if (!value.equals(exit.holder(register)) && livesOn(value)) {
            moves.add(value, slots.locate(value, exit), register);
          }
        });
    for (MachineBlock.Copy copy : edge.copies()) {
      if (context.state().livePhis(target).contains(copy.to())) {
        assignPhi(copy);
      }
    }
    return moves.finish(entry);
  }

  private void assignPhi(MachineBlock.Copy copy) {
    Pseudo phi = copy.to();
    MoveSource from =
        copy.from() instanceof Pseudo operand
            ? context.slots().locate(operand, exit)
            : (Immediate) copy.from();
    Register register = entry.registerOf(phi);
    if (register == null) {
      moves.store(whyInMemory(phi), from, context.slots().of(phi));
    } else {
      moves.add(copy.from() instanceof Pseudo operand ? operand : phi, from, register);
    }
  }

  private boolean livesOn(Pseudo value) {
    return context.state().liveness().isLiveIn(value, target.id());
  }

  private Eviction whyInMemory(Pseudo value) {
    Eviction cause = context.latestEvictions().get(value);
    return cause != null
        ? cause
        : new Eviction(
            value,
            "it came on the stack, and " + target + " expects it there",
            requireNonNull(target.source()).origin());
  }
}
