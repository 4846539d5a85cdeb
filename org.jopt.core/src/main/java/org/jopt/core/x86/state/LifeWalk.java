package org.jopt.core.x86.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jopt.core.support.Cancellation;
import org.jopt.core.x86.machine.Access;
import org.jopt.core.x86.machine.Bank;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.MachineFunction;
import org.jopt.core.x86.machine.MachineInstruction;
import org.jopt.core.x86.machine.Operation;
import org.jopt.core.x86.machine.Pseudo;
import org.jopt.core.x86.machine.Register;

/** One walk backward over a function, which finds where each value's life ends and begins. */
final class LifeWalk {
  private static final int DEAD = -1;

  /** The registers that divisions, shifts and wide products insist on. */
  private static final Register[] SPECIAL = {Register.RAX, Register.RCX, Register.RDX};

  final PseudoState[] pseudos;
  final Pressure[] pressures;

  /** The accesses after which their value is not needed. */
  final BitSet endings = new BitSet();

  /** By position, the number of that instruction's first access. */
  final int[] firstAccesses;

  /** By block. */
  final List<Set<Pseudo>> livePhis;

  private final MachineFunction function;
  private final int[] liveUntil;
  private final int[] callsAtEnd;
  private final int[] liveCounts = new int[Bank.values().length];

  /** By register, the latest position in the walk that needs it for a certain operand. */
  private final int[] neededAt = new int[Register.ALL.size()];

  private int calls;
  private int accessCount;

  LifeWalk(MachineFunction function, int positions) {
    this.function = function;
    pseudos = new PseudoState[function.pseudos().size()];
    Arrays.setAll(pseudos, id -> new PseudoState());
    pressures = new Pressure[function.blocks().size()];
    livePhis = new ArrayList<>(Collections.nCopies(pressures.length, Set.of()));
    firstAccesses = new int[positions];
    Arrays.fill(neededAt, Integer.MAX_VALUE);
    liveUntil = new int[pseudos.length];
    Arrays.fill(liveUntil, DEAD);
    callsAtEnd = new int[pseudos.length];
  }

  /** Blocks must come in order of falling position. */
  void walk(MachineBlock block, int start, double frequency, MachineLiveness liveness) {
    Pressure pressure = new Pressure(function.source().origin());
    pressures[block.id()] = pressure;
    int last = start + block.instructions().size() - 1;
    liveness.liveOut(block.id()).forEach(pseudo -> revive(pseudo, last));
    block.phiOperands().forEach(operand -> pseudos[operand.id()].noteRead(last, frequency));
    for (int position = last; position >= start; position--) {
      Cancellation.check();
      step(block.instructions().get(position - start), position, frequency, pressure);
    }
    if (!block.phis().isEmpty()) {
      livePhis.set(block.id(), new TreeSet<>());
    }
    for (Pseudo phi : block.phis()) {
      if (isLive(phi)) {
        livePhis.get(block.id()).add(phi);
        pseudos[phi.id()].noteWrite(frequency);
        retire(phi, start);
      }
    }
    liveness.liveIn(block.id()).forEach(pseudo -> retire(pseudo, start));
  }

  private void step(
      MachineInstruction instruction, int position, double frequency, Pressure pressure) {
    List<Access> accesses = instruction.accesses();
    firstAccesses[position] = accessCount;
    int[] work = new int[liveCounts.length];
    for (int i = 0; i < accesses.size(); i++) {
      Access access = accesses.get(i);
      if (access.isWrite()) {
        endings.set(accessCount + i, !isLive(access.pseudo()));
        revive(access.pseudo(), position);
        pseudos[access.pseudo().id()].noteWrite(frequency);
        work[access.pseudo().bank().ordinal()] += access.role() == Access.Role.WRITE_EARLY ? 1 : 0;
      }
    }
    int[] after = liveCounts.clone();
    for (Access access : accesses) {
      if (access.isWrite()) {
        retire(access.pseudo(), position);
      }
    }
    noteDemands(instruction, position, pressure);
    for (int i = 0; i < accesses.size(); i++) {
      if (!accesses.get(i).isWrite()) {
        endings.set(accessCount + i, !isLive(accesses.get(i).pseudo()));
        pseudos[accesses.get(i).pseudo().id()].noteRead(position, frequency);
      }
    }
    for (Access access : accesses) {
      if (!access.isWrite()) {
        revive(access.pseudo(), position);
      }
    }
    accessCount += accesses.size();
    for (Bank bank : Bank.values()) {
      int before = liveCounts[bank.ordinal()] + work[bank.ordinal()];
      pressure.note(bank, Math.max(before, after[bank.ordinal()]), function.originOf(instruction));
    }
  }

  private void noteDemands(MachineInstruction instruction, int position, Pressure pressure) {
    if (instruction.isCall()) {
      calls++;
      for (Bank bank : Bank.values()) {
        pressure.noteAcrossCall(bank, liveCounts[bank.ordinal()]);
      }
    } else if (instruction.operation() != Operation.RETURN) {
      for (Access access : instruction.accesses()) {
        if (access.fixed() instanceof Register register) {
          neededAt[register.ordinal()] = position;
        }
      }
    }
  }

  private boolean isLive(Pseudo pseudo) {
    return liveUntil[pseudo.id()] != DEAD;
  }

  private void revive(Pseudo pseudo, int position) {
    if (!isLive(pseudo)) {
      liveUntil[pseudo.id()] = position;
      callsAtEnd[pseudo.id()] = calls;
      liveCounts[pseudo.bank().ordinal()] += pseudo.needsRegister() ? 1 : 0;
    }
  }

  private void retire(Pseudo pseudo, int position) {
    int id = pseudo.id();
    pseudos[id].noteLife(position, liveUntil[id], calls > callsAtEnd[id]);
    for (Register register : SPECIAL) {
      if (neededAt[register.ordinal()] <= liveUntil[id]) {
        pseudos[id].noteCrossing(register);
      }
    }
    liveUntil[id] = DEAD;
    liveCounts[pseudo.bank().ordinal()] -= pseudo.needsRegister() ? 1 : 0;
  }
}
