package org.jopt.core.x86.allocate;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jopt.core.x86.machine.Access;
import org.jopt.core.x86.machine.Bank;
import org.jopt.core.x86.machine.Location;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.MachineInstruction;
import org.jopt.core.x86.machine.Operation;
import org.jopt.core.x86.machine.Pseudo;
import org.jopt.core.x86.machine.Register;
import org.jopt.core.x86.machine.RegisterSet;
import org.jopt.core.x86.placement.Eviction;
import org.jopt.core.x86.placement.PlacedInstruction;
import org.jspecify.annotations.Nullable;

/**
 * Places the operands of one instruction. Every move that this takes reads the registers as they
 * were before it began, so the decisions can be made in any order.
 */
final class InstructionAllocator {
  private final Context context;
  private final MachineInstruction instruction;
  private final List<Access> accesses;
  private final int position;
  private final Victims victims;
  private final RegisterFile before;
  private final RegisterFile file;
  private final Location[] locations;
  private final ParallelMove moves = new ParallelMove();

  /** The registers that the instruction destroys or wants for a certain operand. */
  private final RegisterSet reserved;

  /** The registers that have been given to its other operands. */
  private RegisterSet locked = RegisterSet.NONE;

  /** Placing the instruction takes the file to the state after it. */
  InstructionAllocator(Context context, RegisterFile file, MachineBlock block, int index) {
    this.context = context;
    this.file = file;
    instruction = block.instructions().get(index);
    accesses = instruction.accesses();
    position = context.state().position(block, index);
    victims = new Victims(context.state(), file, block, position);
    before = new RegisterFile(file);
    locations = new Location[accesses.size()];
    reserved = instruction.reservedRegisters();
  }

  PlacedInstruction place() {
    placeFixedOperands();
    if (!reserved.isEmpty()) {
      vacateReservedRegisters();
    }
    // No source may be chosen as a victim, so first hold on to all that have a register.
    for (int i = 0; i < locations.length; i++) {
      if (locations[i] == null && !accesses.get(i).isWrite()) {
        locked = locked.with(file.registerOf(accesses.get(i).pseudo()));
      }
    }
    placeFlexible(Access.Role.READ);
    placeFlexible(Access.Role.READ_INTO_RESULT);
    placeFlexible(Access.Role.WRITE_EARLY);
    placeFlexible(Access.Role.READ_ANYWHERE);
    releaseDyingSources();
    placeFlexible(Access.Role.WRITE);
    recordResults();
    return new PlacedInstruction(moves.finish(before), instruction, List.of(locations));
  }

  private void placeFlexible(Access.Role role) {
    for (int i = 0; i < locations.length; i++) {
      if (locations[i] == null && accesses.get(i).role() == role) {
        switch (role) {
          case READ, READ_ANYWHERE -> placeRead(i);
          case READ_INTO_RESULT -> placeUpdate(i);
          default -> placeWrite(i);
        }
      }
    }
  }

  private void placeFixedOperands() {
    for (int i = 0; i < locations.length; i++) {
      Access access = accesses.get(i);
      Location fixed = access.fixed();
      if (fixed != null) {
        locations[i] = fixed;
        if (!access.isWrite() && fixed instanceof Register) {
          fetch(access.pseudo(), fixed);
        }
      }
    }
  }

  /** Moves what is still needed out of the way: to another register, or else to memory. */
  private void vacateReservedRegisters() {
    for (int i = 0; i < locations.length; i++) {
      Pseudo source = accesses.get(i).pseudo();
      if (isLastRead(i) && !has(source, access -> !access.isWrite() && access.fixed() == null)) {
        file.release(source);
      }
    }
    List<Pseudo> displaced = new ArrayList<>();
    for (Register register : reserved) {
      Pseudo holder = file.holder(register);
      if (holder != null && !canStay(holder, register)) {
        displaced.add(holder);
      }
    }
    displaced.sort(victims.cheapestFirst().reversed());
    displaced.forEach(this::displace);
  }

  /** A value may stay where the instruction only reads it, as a count does in rcx. */
  private boolean canStay(Pseudo holder, Register register) {
    return !instruction.operation().clobbers().contains(register)
        && accesses.stream()
            .filter(access -> access.fixed() == register)
            .allMatch(access -> !access.isWrite() && access.pseudo().equals(holder));
  }

  private void displace(Pseudo value) {
    RegisterSet pool = pool(value.bank());
    if (file.free(pool).isEmpty()) {
      if (instruction.isCall()) {
        evict(value, acrossCall(value.bank()));
        return;
      }
      Pseudo victim = cheapestIn(pool);
      if (victims.cheapestFirst().compare(value, victim) <= 0) {
        String needed = "this instruction needs " + file.registerOf(value);
        evict(value, needed + ", no other register is free, and " + victims.explain(value));
        return;
      }
    }
    boolean dirty = file.isDirty(value);
    Register refuge = acquire(value);
    file.release(value);
    file.put(refuge, value, dirty);
    fetch(value, refuge);
  }

  private static String acrossCall(Bank bank) {
    return bank == Bank.FLOAT
        ? "it lives across a call, and no float register is callee-saved"
        : "it lives across a call, and every callee-saved register is taken";
  }

  private void placeRead(int index) {
    Pseudo value = accesses.get(index).pseudo();
    Register register = file.registerOf(value);
    if (register == null) {
      boolean worthLoading = !isLastRead(index) && !file.free(pool(value.bank())).isEmpty();
      if (accesses.get(index).role() == Access.Role.READ_ANYWHERE
          && !worthLoading
          && !hasRecipe(value)) {
        locations[index] = context.slots().of(value);
        return;
      }
      register = acquire(value);
      file.put(register, value, false);
      fetch(value, register);
      locked = locked.with(register);
    }
    locations[index] = register;
  }

  /**
   * The result takes over the register of a source that dies. Failing that, a sum goes anywhere,
   * and anything else starts with a copy.
   */
  private void placeUpdate(int index) {
    Pseudo result = accesses.get(0).pseudo();
    Pseudo source = accesses.get(index).pseudo();
    Register held = file.registerOf(source);
    Register first = vacatedBy(index);
    Register second = instruction.canSwapSources() && held != null ? vacatedBy(2) : null;
    boolean goesAnywhere =
        instruction.isSum()
            && held != null
            && (accesses.size() == 2 || file.registerOf(accesses.get(2).pseudo()) != null);
    RegisterSet elsewhere = goesAnywhere ? file.free(pool(result.bank())) : RegisterSet.NONE;
    Register wish = context.preferences().wish(result, elsewhere.with(first).with(second));
    Register register = wish != null ? wish : first != null ? first : second;
    if (held != null && (register == null ? goesAnywhere : register != first)) {
      locations[index] = held;
    } else {
      if (register == null) {
        register = acquire(result);
        fetch(source, register);
      }
      locations[index] = register;
    }
    if (register != null) {
      locked = locked.with(register);
      locations[0] = register;
    }
  }

  /** The register of a source, if the result may have it. */
  private @Nullable Register vacatedBy(int index) {
    Register register = file.registerOf(accesses.get(index).pseudo());
    return register != null && isLastRead(index) && !reserved.contains(register) ? register : null;
  }

  private void releaseDyingSources() {
    for (int i = 0; i < locations.length; i++) {
      Register register = isLastRead(i) ? file.registerOf(accesses.get(i).pseudo()) : null;
      if (register != null) {
        file.release(accesses.get(i).pseudo());
        if (register != locations[0] || !accesses.get(0).isWrite()) {
          locked = locked.without(register);
        }
      }
    }
  }

  private void placeWrite(int index) {
    Pseudo result = accesses.get(index).pseudo();
    Register register = coalesced(result);
    if (register == null) {
      register = acquire(result);
    }
    locked = locked.with(register);
    locations[index] = register;
  }

  /** For a copy of a value that dies, the register that makes it no instruction at all. */
  private @Nullable Register coalesced(Pseudo result) {
    return instruction.operation() == Operation.MOVE
            && locations.length > 1
            && locations[1] instanceof Register source
            && pool(result.bank()).contains(source)
        ? source
        : null;
  }

  private void recordResults() {
    for (int i = 0; i < locations.length; i++) {
      Access access = accesses.get(i);
      if (access.isWrite()
          && locations[i] instanceof Register register
          && !context.state().endsLife(position, i)) {
        file.put(register, access.pseudo(), !hasRecipe(access.pseudo()));
        context.preferences().settle(access.pseudo(), register);
      }
    }
  }

  /** A register that holds nothing, made free by a spill if need be. */
  private Register acquire(Pseudo value) {
    RegisterSet pool = pool(value.bank());
    if (file.free(pool).isEmpty()) {
      Pseudo victim = cheapestIn(pool);
      evict(victim, "no " + value.bank() + " register is free, and " + victims.explain(victim));
    }
    return context.preferences().choose(value, file.free(pool));
  }

  private RegisterSet pool(Bank bank) {
    return Register.allocatable(bank).without(reserved).without(locked);
  }

  private Pseudo cheapestIn(RegisterSet full) {
    List<Pseudo> holders = new ArrayList<>(full.size());
    full.forEach(register -> holders.add(requireNonNull(file.holder(register))));
    return Collections.min(holders, victims.cheapestFirst());
  }

  private void evict(Pseudo value, String reason) {
    Eviction why = context.evict(value, reason, context.state().function().originOf(instruction));
    if (file.isDirty(value)) {
      moves.store(why, context.slots().locate(value, before), context.slots().of(value));
    }
    file.release(value);
  }

  private void fetch(Pseudo value, Location to) {
    moves.add(value, context.slots().locate(value, before), to);
  }

  private boolean hasRecipe(Pseudo value) {
    return context.state().usage().recipeOf(value) != null;
  }

  private boolean isLastRead(int index) {
    return !accesses.get(index).isWrite() && context.state().endsLife(position, index);
  }

  private boolean has(Pseudo value, Predicate<Access> kind) {
    return accesses.stream().anyMatch(access -> access.pseudo().equals(value) && kind.test(access));
  }
}
