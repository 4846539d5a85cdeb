package org.jopt.core.x86.state;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.Pseudo;

/**
 * The register state of a block. Each list is in order of id.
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
    List<Pseudo> locals,
    List<Pseudo> imports,
    List<Pseudo> exports,
    List<Pseudo> passThrough,
    List<Pseudo> loopRegs,
    List<Pseudo> initialStacks,
    Optional<Pseudo> inCC,
    Optional<Pseudo> outCC) {

  static BlockState of(
      MachineBlock block, MachineLiveness liveness, Set<Pseudo> livePhis, List<Pseudo> loopRegs) {
    int id = block.id();
    Set<Pseudo> defs = block.written();
    PseudoSet entering = new PseudoSet();
    liveness.liveIn(id).forEach(entering::add);
    only(livePhis, block::isAddedPhi).forEach(entering::add);
    List<Pseudo> in = entering.list();
    Predicate<Pseudo> isOut = pseudo -> liveness.isLiveOut(pseudo, id);
    Predicate<Pseudo> passes = isOut.and(pseudo -> !defs.contains(pseudo));
    return new BlockState(
        only(defs, isOut.negate().and(pseudo -> !entering.contains(pseudo))),
        only(in, passes.negate()),
        only(defs, isOut),
        only(in, passes),
        loopRegs,
        only(in, pseudo -> pseudo.kind() == Pseudo.Kind.STACK_ITEM),
        conditionAmong(in),
        conditionAmong(liveness.liveOut(id)));
  }

  private static List<Pseudo> only(Collection<Pseudo> pseudos, Predicate<Pseudo> wanted) {
    List<Pseudo> found = new ArrayList<>(pseudos);
    found.removeIf(wanted.negate());
    return found;
  }

  private static Optional<Pseudo> conditionAmong(List<Pseudo> live) {
    return live.stream().filter(pseudo -> pseudo.kind() == Pseudo.Kind.CONDITION).findFirst();
  }
}
