package org.jopt.core.x86.state;

import java.util.Set;
import org.jopt.core.analysis.Dominators;
import org.jopt.core.analysis.Loops;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.MachineFunction;
import org.jopt.core.x86.machine.Pseudo;

/**
 * The register state of one function. Its instructions are numbered in reverse postorder, and such
 * a number is called a position.
 */
public final class RegisterState {
  private final MachineFunction function;
  private final MachineLiveness liveness;
  private final int[] starts;
  private final LifeWalk lives;
  private final LoopNest loops;
  private final Pressure pressure;

  public RegisterState(MachineFunction function) {
    this.function = function;
    liveness = new MachineLiveness(function, pseudo -> true);
    int[] order = function.cfg().reversePostorder();
    starts = new int[order.length];
    int positions = 0;
    for (int block : order) {
      starts[block] = positions;
      positions += function.block(block).instructions().size();
    }
    Dominators dominators = new Dominators(function.cfg());
    Loops natural = new Loops(function.cfg(), dominators);
    lives = new LifeWalk(function, positions);
    pressure = new Pressure(function.source().origin());
    for (int rank = order.length - 1; rank >= 0; rank--) {
      int block = order[rank];
      lives.walk(function.block(block), starts[block], natural.depth(block), liveness);
      pressure.include(lives.pressures[block]);
    }
    loops = new LoopNest(function, liveness, dominators, natural, lives.pressures);
  }

  public MachineFunction function() {
    return function;
  }

  public MachineLiveness liveness() {
    return liveness;
  }

  public LoopNest loops() {
    return loops;
  }

  public Pressure pressure() {
    return pressure;
  }

  public PseudoState of(Pseudo pseudo) {
    return lives.pseudos[pseudo.id()];
  }

  public BlockState of(MachineBlock block) {
    return BlockState.of(block, liveness, livePhis(block), loops.loopRegs(block.id()));
  }

  public int position(MachineBlock block, int index) {
    return starts[block.id()] + index;
  }

  /** Whether this access of the instruction at a position is a last use or an unused result. */
  public boolean endsLife(int position, int access) {
    return lives.endings[position].get(access);
  }

  /** The phis of the block whose value is needed, in order of id. */
  public Set<Pseudo> livePhis(MachineBlock block) {
    return lives.livePhis.getOrDefault(block.id(), Set.of());
  }

  /** Whether the value is live when the block's phis have been assigned. */
  public boolean isLiveAtTop(Pseudo pseudo, MachineBlock block) {
    return liveness.isLiveIn(pseudo, block.id()) || livePhis(block).contains(pseudo);
  }
}
