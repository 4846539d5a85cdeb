package org.jopt.core.x86.state;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Variable;
import org.jopt.core.x86.machine.Access;
import org.jopt.core.x86.machine.Fold;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.MachineFunction;
import org.jopt.core.x86.machine.MachineInstruction;
import org.jopt.core.x86.machine.Pseudo;

/**
 * Steps through a block, and gives the register state of one IR instruction at a time. Keeping it
 * for all of them would take quadratic space. Temporaries are left out.
 */
public final class InstructionStates {
  private final RegisterState state;
  private final MachineBlock block;
  private final PseudoSet current = new PseudoSet();

  /** Those of the current ones that need a register. */
  private final PseudoSet inRegisters = new PseudoSet();

  private final PseudoSet touched = new PseudoSet();
  private final PseudoSet kill = new PseudoSet();

  /** By the IR instruction that makes it, a variable that is folded into a later one. */
  private final Map<Instruction, Pseudo> folded = new IdentityHashMap<>();

  /** For each of those, the last instruction that it is folded into. */
  private final Map<Pseudo, MachineInstruction> lastUsers = new HashMap<>();

  private final List<Instruction> lines;
  private int nextLine;
  private int next;

  /** Stands before the block's first instruction. */
  public InstructionStates(RegisterState state, MachineBlock block) {
    this.state = state;
    this.block = block;
    Block source = block.source();
    lines = source == null ? List.of() : source.instructions();
    for (MachineInstruction user : block.instructions()) {
      for (Fold fold : user.folds()) {
        if (fold.value().variable() != null) {
          folded.put(fold.producer().source(), fold.value());
          lastUsers.put(fold.value(), user);
        }
      }
    }
    state.liveness().liveIn(block.id()).forEach(this::revive);
    state.livePhis(block).forEach(this::revive);
  }

  /** Whether the span is in this block, and has not been passed yet. */
  public boolean canReach(MachineBlock owner, MachineBlock.Span span) {
    return owner == block && nextLine <= span.line();
  }

  public void advanceTo(MachineBlock.Span span) {
    while (nextLine <= span.line()) {
      touched.clear();
      kill.clear();
      run(lines.get(nextLine++));
    }
    if (span.source().isPhi()) {
      describePhi(span.source());
    }
  }

  private void run(Instruction line) {
    Pseudo unplaced = folded.get(line);
    if (unplaced != null) {
      current.add(unplaced);
    }
    List<Pseudo> written = new ArrayList<>();
    for (;
        next < block.instructions().size() && block.instructions().get(next).source() == line;
        next++) {
      endFolds(block.instructions().get(next));
      List<Access> accesses = block.instructions().get(next).accesses();
      int position = state.position(block, next);
      // Destinations come first in the list, but take effect after the sources.
      for (int i = 0; i < accesses.size(); i++) {
        Pseudo pseudo = accesses.get(i).pseudo();
        if (pseudo.variable() != null && !accesses.get(i).isWrite()) {
          read(pseudo, state.endsLife(position, i), written.contains(pseudo));
        }
      }
      for (int i = 0; i < accesses.size(); i++) {
        Pseudo pseudo = accesses.get(i).pseudo();
        if (pseudo.variable() != null && accesses.get(i).isWrite()) {
          written.add(pseudo);
          write(pseudo, state.endsLife(position, i));
        }
      }
    }
  }

  private void endFolds(MachineInstruction user) {
    for (Fold fold : user.folds()) {
      if (lastUsers.get(fold.value()) == user) {
        current.remove(fold.value());
        kill.add(fold.value());
      }
    }
  }

  private void read(Pseudo pseudo, boolean isLast, boolean isOwnResult) {
    touched.add(pseudo);
    if (isLast) {
      current.remove(pseudo);
      inRegisters.remove(pseudo);
      if (!isOwnResult) {
        kill.add(pseudo);
      }
    }
  }

  private void write(Pseudo pseudo, boolean isUnused) {
    touched.add(pseudo);
    if (!isUnused) {
      revive(pseudo);
    }
  }

  private void revive(Pseudo pseudo) {
    if (pseudo.variable() != null) {
      current.add(pseudo);
      if (pseudo.needsRegister()) {
        inRegisters.add(pseudo);
      }
    }
  }

  /** A phi is the last use of each operand that does not live on into its block. */
  private void describePhi(Instruction phi) {
    MachineFunction function = state.function();
    function.pseudoOf(phi.result()).ifPresent(touched::add);
    for (Operand.Incoming incoming : phi.incoming()) {
      if (incoming.value() instanceof Variable variable) {
        function
            .pseudoOf(variable)
            .filter(operand -> operand.needsRegister() && state.of(operand).refs() > 0)
            .filter(operand -> !state.liveness().isLiveIn(operand, block.id()))
            .ifPresent(kill::add);
      }
    }
  }

  /** Live after the instruction: at most so many, and only until the next step. */
  public List<Pseudo> current(int limit) {
    return current.list().subList(0, Math.min(limit, current.list().size()));
  }

  /** Needing a register during it, up to the limit: first those that it reads or writes. */
  public List<Pseudo> active(int limit) {
    List<Pseudo> active = new ArrayList<>(touched.list());
    active.removeIf(pseudo -> !pseudo.needsRegister());
    for (int i = 0; i < inRegisters.list().size() && active.size() < limit; i++) {
      if (!touched.contains(inRegisters.list().get(i))) {
        active.add(inRegisters.list().get(i));
      }
    }
    return active;
  }

  /** Last used by it. */
  public List<Pseudo> kill() {
    List<Pseudo> last = new ArrayList<>(kill.list());
    last.removeIf(this::isKeptForHandler);
    return last;
  }

  private boolean isKeptForHandler(Pseudo old) {
    return next == block.instructions().size()
        && block.thrown() != null
        && touched.list().stream()
            .anyMatch(
                copy ->
                    !copy.equals(old)
                        && copy.kind() == old.kind()
                        && Objects.equals(copy.variable(), old.variable()));
  }
}
