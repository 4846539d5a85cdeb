package org.jopt.core.llvm;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.InstructionMap;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jspecify.annotations.Nullable;

/**
 * Moves the literals of an index such as {@code a[4*i + 1]} into the address. That is right only
 * because the arithmetic is marked {@code nsw}, which the IR cannot say, so no pass could do it.
 */
final class Indexes {
  private static final int LARGEST_SCALE = 8;

  private final Set<Variable> neverWrapping = new HashSet<>();
  private @Nullable Instruction[] definitions = {};
  private int[] uses = {};

  /** What stands in for an instruction that has changed; nothing if an address does its work. */
  private final Map<Instruction, List<Instruction>> changes = new InstructionMap<>();

  /** Notes that the result of a line is never computed with a signed overflow. */
  void neverWraps(Variable result) {
    neverWrapping.add(result);
  }

  void foldIntoAddresses(Function function) {
    if (neverWrapping.isEmpty()) {
      return;
    }
    definitions = new Instruction[function.variables().size()];
    uses = new int[definitions.length];
    function.code().forEach(this::survey);
    function.instructions().filter(each -> each.opcode() == Opcode.ADDR).forEach(this::fold);
    for (Block block : changes.isEmpty() ? List.<Block>of() : function.blocks()) {
      block.expand(each -> changes.getOrDefault(each, List.of(each)));
    }
  }

  private void survey(Instruction instruction) {
    instruction.results().forEach(result -> definitions[result.id()] = instruction);
    instruction.uses().forEach(used -> uses[used.id()]++);
  }

  private void fold(Instruction addr) {
    Operand.Address address = addr.address();
    Instruction extension = address.index() == null ? null : madeForOneUse(address.index());
    if (extension == null || extension.opcode() != Opcode.SEXT) {
      return;
    }
    Value narrow = extension.value(0);
    for (Instruction step = madeForOneUse(narrow);
        step != null && neverWrapping.containsAll(step.results()) && step.values().size() == 2;
        step = madeForOneUse(narrow)) {
      int literal = step.values().get(0) instanceof Constant ? 0 : 1;
      Operand.Address wider =
          step.values().get(literal) instanceof Constant known
              ? takingIn(address, step.opcode(), known.bits(), literal)
              : null;
      if (wider == null) {
        break;
      }
      address = wider;
      narrow = step.value(1 - literal);
      changes.put(step, List.of());
      changes.put(extension, List.of(extension.withOperands(List.of(narrow))));
      changes.put(addr, List.of(addr.withOperands(List.of(address))));
    }
  }

  private @Nullable Instruction madeForOneUse(Value value) {
    return value instanceof Variable variable && uses[variable.id()] == 1
        ? definitions[variable.id()]
        : null;
  }

  /**
   * Null if the address cannot do the work of this operation, whose literal is at that position.
   */
  private static Operand.@Nullable Address takingIn(
      Operand.Address address, Opcode opcode, long literal, int position) {
    long scale = address.scale();
    if (opcode == Opcode.ADD || (opcode == Opcode.SUB && position == 1)) {
      long offset = address.offset() + (opcode == Opcode.ADD ? literal : -literal) * scale;
      return offset == (int) offset
          ? new Operand.Address(address.base(), address.index(), scale, offset)
          : null;
    }
    boolean shifts =
        opcode == Opcode.SHL && position == 1 && literal >= 0 && literal < LARGEST_SCALE;
    long factor = opcode == Opcode.MUL ? literal : shifts ? 1L << literal : 0;
    // A scale that no machine has would be multiplied out again for each address.
    return factor > 0 && scale <= LARGEST_SCALE && LARGEST_SCALE % (scale * factor) == 0
        ? new Operand.Address(address.base(), address.index(), scale * factor, address.offset())
        : null;
  }
}
