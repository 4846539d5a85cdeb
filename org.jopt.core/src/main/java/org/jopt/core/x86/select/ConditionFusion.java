package org.jopt.core.x86.select;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jopt.core.support.Cancellation;
import org.jopt.core.x86.machine.Access;
import org.jopt.core.x86.machine.Condition;
import org.jopt.core.x86.machine.FlagEffect;
import org.jopt.core.x86.machine.Flags;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.MachineFunction;
import org.jopt.core.x86.machine.MachineInstruction;
import org.jopt.core.x86.machine.MachineOperand;
import org.jopt.core.x86.machine.Operation;
import org.jopt.core.x86.machine.Pseudo;
import org.jopt.core.x86.state.MachineLiveness;

/**
 * Compare-and-branch fusion. A bool stays in the flags if only comparisons assign it, only branches
 * and selects read it, and nothing needs to change the flags while it is live, in however many
 * blocks. Then its {@code set} and {@code test} go, and it becomes a condition code.
 *
 * <p>The decision is made for each {@link Web}, so a reassigned variable is no obstacle.
 */
final class ConditionFusion {
  /**
   * Part of a block in which nothing has to change the flags.
   *
   * @param hopeful the bools that may stay in the flags through it
   * @param sparable its instructions that change them, but have a variant that does not
   */
  private record Stretch(Map<Pseudo, Web> hopeful, List<MachineInstruction> sparable) {}

  private final MachineFunction function;
  private final BitSet compared = new BitSet();
  private final List<Pseudo> pseudos;

  /** The web of each set and test. */
  private final Map<MachineInstruction, Web> webs = new IdentityHashMap<>();

  private final List<Stretch> stretches = new ArrayList<>();

  /** The instructions that would change the flags while a fused bool is in them. */
  private final Set<MachineInstruction> mustSpareFlags = new HashSet<>();

  private final Map<Web, Pseudo> codes = new IdentityHashMap<>();

  private ConditionFusion(MachineFunction function) {
    this.function = function;
    this.pseudos = new ArrayList<>(function.pseudos());
  }

  static MachineFunction apply(MachineFunction function) {
    ConditionFusion fusion = new ConditionFusion(function);
    fusion.findWebs();
    fusion.findSparingInstructions();
    List<MachineBlock> blocks = function.blocks().stream().map(fusion::rewrite).toList();
    return function.with(fusion.pseudos, blocks);
  }

  private void findWebs() {
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction instruction : block.instructions()) {
        if (instruction.operation() == Operation.SET) {
          compared.set(instruction.access(0).pseudo().id());
        }
      }
    }
    MachineLiveness liveness = new MachineLiveness(function, pseudo -> compared.get(pseudo.id()));
    List<Map<Pseudo, Web>> onEntry = new ArrayList<>();
    for (MachineBlock block : function.blocks()) {
      Map<Pseudo, Web> entering = new HashMap<>();
      liveness.liveIn(block.id()).forEach(bool -> entering.put(bool, new Web()));
      onEntry.add(entering);
    }
    for (MachineBlock block : function.blocks()) {
      Cancellation.check();
      Map<Pseudo, Web> live = liveAtEnd(block, onEntry);
      walkBackward(block, live);
      for (Pseudo phi : block.phis()) {
        webOf(phi, live).requireRegister();
      }
      onEntry.get(block.id()).forEach((bool, web) -> web.join(webOf(bool, live)));
    }
  }

  private Map<Pseudo, Web> liveAtEnd(MachineBlock block, List<Map<Pseudo, Web>> onEntry) {
    Map<Pseudo, Web> live = new HashMap<>();
    for (MachineBlock.Edge edge : block.edges()) {
      onEntry.get(edge.target()).forEach((bool, web) -> web.join(webOf(bool, live)));
    }
    for (Pseudo operand : block.phiOperands()) {
      if (compared.get(operand.id())) {
        webOf(operand, live).requireRegister();
      }
    }
    return live;
  }

  private static Web webOf(Pseudo bool, Map<Pseudo, Web> live) {
    return live.computeIfAbsent(bool, unused -> new Web());
  }

  private void walkBackward(MachineBlock block, Map<Pseudo, Web> live) {
    Stretch stretch = beginStretch(live);
    for (int i = block.instructions().size() - 1; i >= 0; i--) {
      MachineInstruction instruction = block.instructions().get(i);
      for (Pseudo bool : comparedBools(instruction, true)) {
        noteWrite(instruction, webOf(bool, live));
        live.remove(bool);
      }
      if (instruction.operation().flags() != FlagEffect.UNCHANGED) {
        if (FlagSparing.variantOf(instruction) != null) {
          stretch.sparable().add(instruction);
        } else {
          endStretch(stretch, instruction, live);
          stretch = beginStretch(Map.of());
        }
      }
      for (Pseudo bool : comparedBools(instruction, false)) {
        Web web = webOf(bool, live);
        if (instruction.operation() == Operation.TEST_BOOL) {
          web.noteTest();
          webs.put(instruction, web);
          stretch.hopeful().put(bool, web);
        } else {
          web.requireRegister();
        }
      }
    }
  }

  private List<Pseudo> comparedBools(MachineInstruction instruction, boolean written) {
    List<Pseudo> bools = new ArrayList<>();
    for (Access access : instruction.accesses()) {
      if (compared.get(access.pseudo().id()) && access.isWrite() == written) {
        bools.add(access.pseudo());
      }
    }
    return bools;
  }

  private void noteWrite(MachineInstruction instruction, Web web) {
    if (instruction.operation() == Operation.SET) {
      web.noteComparison((Condition) instruction.operands().get(2));
      webs.put(instruction, web);
    } else {
      web.requireRegister();
    }
  }

  private Stretch beginStretch(Map<Pseudo, Web> hopeful) {
    Stretch stretch = new Stretch(new HashMap<>(hopeful), new ArrayList<>());
    stretches.add(stretch);
    return stretch;
  }

  /** Rules out the bools that live across an instruction that has to change the flags. */
  private static void endStretch(
      Stretch stretch, MachineInstruction obstacle, Map<Pseudo, Web> live) {
    // A bool's own test is no obstacle to it: the test goes if the bool is fused.
    Pseudo tested =
        obstacle.operation() == Operation.TEST_BOOL ? obstacle.access(1).pseudo() : null;
    stretch
        .hopeful()
        .forEach(
            (bool, web) -> {
              if (live.get(bool) == web && !bool.equals(tested)) {
                web.requireRegister();
              }
            });
  }

  private void findSparingInstructions() {
    for (Stretch stretch : stretches) {
      if (stretch.hopeful().values().stream().anyMatch(web -> web.fusedCondition() != null)) {
        mustSpareFlags.addAll(stretch.sparable());
      }
    }
  }

  /** A set follows its comparison directly, and a test is followed by its branch or select. */
  private MachineBlock rewrite(MachineBlock block) {
    List<MachineInstruction> kept = new ArrayList<>(block.instructions().size());
    Iterator<MachineInstruction> remaining = block.instructions().iterator();
    while (remaining.hasNext()) {
      MachineInstruction instruction = remaining.next();
      Operation operation = instruction.operation();
      Web web =
          operation == Operation.SET || operation == Operation.TEST_BOOL
              ? webs.get(instruction)
              : null;
      Condition condition = web == null ? null : web.fusedCondition();
      if (web == null || condition == null) {
        kept.add(sparingFlagsInUse(instruction));
      } else if (instruction.operation() == Operation.SET) {
        Pseudo code = codeOf(web, instruction.access(0).pseudo());
        kept.add(withCode(kept.remove(kept.size() - 1), code, condition));
      } else {
        kept.add(
            withCode(remaining.next(), codeOf(web, instruction.access(1).pseudo()), condition));
      }
    }
    return block.withInstructions(kept);
  }

  private MachineInstruction sparingFlagsInUse(MachineInstruction instruction) {
    return instruction.operation().flags() == FlagEffect.INDETERMINATE
            && mustSpareFlags.contains(instruction)
        ? requireNonNull(FlagSparing.variantOf(instruction))
        : instruction;
  }

  private Pseudo codeOf(Web web, Pseudo bool) {
    return codes.computeIfAbsent(
        web.root(),
        unused -> {
          Pseudo code =
              new Pseudo(pseudos.size(), Pseudo.Kind.CONDITION, bool.variable(), Flags.FLAGS);
          pseudos.add(code);
          return code;
        });
  }

  private static MachineInstruction withCode(
      MachineInstruction instruction, Pseudo code, Condition condition) {
    List<MachineOperand> operands = new ArrayList<>(instruction.operands());
    operands.replaceAll(
        operand -> {
          if (operand instanceof Access old && old.fixed() == Flags.FLAGS) {
            return new Access(code, old.width(), old.role(), Flags.FLAGS);
          }
          return operand instanceof Condition ? condition : operand;
        });
    return instruction.replacedBy(instruction.operation(), operands);
  }
}
