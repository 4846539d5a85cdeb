package org.jopt.core.x86.allocate;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.Pseudo;
import org.jopt.core.x86.machine.Register;
import org.jopt.core.x86.machine.RegisterSet;
import org.jopt.core.x86.state.LoopState;
import org.jopt.core.x86.state.RegisterState;

/** Chooses the registers that a block starts with. Any choice is right: the edges adapt to it. */
final class BlockEntry {
  /** An edge into the block from one that has been allocated. */
  record Arrival(MachineBlock.Edge edge, RegisterFile registers, double frequency) {}

  private final Context context;
  private final RegisterState state;
  private final MachineBlock block;
  private final List<Arrival> arrivals;

  BlockEntry(Context context, MachineBlock block, List<Arrival> arrivals) {
    this.context = context;
    this.state = context.state();
    this.block = block;
    this.arrivals = arrivals;
  }

  RegisterFile plan() {
    if (arrivals.isEmpty()) {
      return new RegisterFile();
    }
    // Follow a busy path that has spilled little; the others adapt on their edges.
    Arrival model = arrivals.get(0);
    Map<Pseudo, Register> arriving = kept(model);
    for (Arrival other : arrivals.subList(1, arrivals.size())) {
      Map<Pseudo, Register> brought = kept(other);
      if (worth(other, brought) > worth(model, arriving)) {
        model = other;
        arriving = brought;
      }
    }
    LoopState loop = state.loops().around(block.id());
    RegisterFile file =
        loop != null && loop.header().id() == block.id()
            ? new LoopEntry(context, loop, model.registers(), arriving).plan()
            : follow(arriving);
    if (state.function().cfg().predecessors(block.id()).length > 1) {
      file.forEach(context.preferences()::settle);
    }
    return file;
  }

  private static double worth(Arrival arrival, Map<Pseudo, Register> kept) {
    return kept.size() + Math.log(arrival.frequency());
  }

  /** The registers in which this edge brings the block's live values, its phis last. */
  private Map<Pseudo, Register> kept(Arrival arrival) {
    Map<Pseudo, Register> kept = new LinkedHashMap<>();
    arrival
        .registers()
        .forEach(
            (value, register) -> {
              if (state.liveness().isLiveIn(value, block.id())) {
                kept.put(value, register);
              }
            });
    for (MachineBlock.Copy copy : arrival.edge().copies()) {
      Register register =
          copy.from() instanceof Pseudo operand ? arrival.registers().registerOf(operand) : null;
      if (register != null && state.livePhis(block).contains(copy.to())) {
        kept.put(copy.to(), register);
      }
    }
    return kept;
  }

  private RegisterFile follow(Map<Pseudo, Register> arriving) {
    RegisterFile file = new RegisterFile();
    Set<Pseudo> phis = state.livePhis(block);
    arriving.forEach(
        (value, register) -> {
          if (file.holder(register) == null) {
            file.put(register, value, phis.contains(value) || arrivesDirty(value));
          }
        });
    for (Pseudo phi : phis) {
      if (file.registerOf(phi) == null) {
        placePhi(phi, file);
      }
    }
    return file;
  }

  private boolean arrivesDirty(Pseudo value) {
    for (Arrival arrival : arrivals) {
      if (arrival.registers().isDirty(value)) {
        return true;
      }
    }
    return false;
  }

  private void placePhi(Pseudo phi, RegisterFile file) {
    RegisterSet free = file.free(Register.allocatable(phi.bank()));
    if (free.isEmpty()) {
      String reason = "no " + phi.bank() + " register is free for its phi in " + block;
      context.evict(phi, reason, requireNonNull(block.source()).origin());
    } else {
      file.put(context.preferences().choose(phi, free), phi, true);
    }
  }
}
