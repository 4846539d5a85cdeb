package org.jopt.core.x86.state;

import java.util.Optional;
import org.jopt.core.support.IdSet;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.Pseudo;

/**
 * The register state of a block. The sets hold the pseudo-registers that stand for variables.
 *
 * @param locals defined and used only inside it
 * @param imports live on entry, but not throughout
 * @param exports defined inside and needed afterwards
 * @param passThrough live throughout, and not assigned
 * @param loopRegs the loop variables that it updates for the next trip
 * @param initialStacks the stack items needed on entry
 * @param inCC the condition code that every predecessor must leave in the flags
 * @param outCC the condition code that it leaves, set or unchanged, for a successor
 */
public record BlockState(
    IdSet locals,
    IdSet imports,
    IdSet exports,
    IdSet passThrough,
    IdSet loopRegs,
    IdSet initialStacks,
    Optional<Pseudo> inCC,
    Optional<Pseudo> outCC) {
  static BlockState of(RegisterState state, MachineBlock block) {
    IdSet defs = block.written().within(state.named);
    IdSet out = state.liveness().out(block.id());
    IdSet in = state.liveness().in(block.id()).within(state.named);
    for (Pseudo phi : block.phis()) {
      if (block.isAddedPhi(phi) && state.livePhis(block).contains(phi.id())) {
        in.add(phi.id());
      }
    }
    IdSet passing = in.within(out).without(defs);
    return new BlockState(
        defs.without(out).without(in),
        in.without(passing),
        defs.within(out),
        passing,
        state.loops().loopRegs(block.id()).within(state.named),
        in.within(state.stackItems),
        conditionAmong(in, state),
        conditionAmong(out, state));
  }

  private static Optional<Pseudo> conditionAmong(IdSet live, RegisterState state) {
    IdSet codes = live.within(state.conditions);
    return codes.isEmpty()
        ? Optional.empty()
        : Optional.of(state.function().pseudos().get(codes.first(1)[0]));
  }
}
