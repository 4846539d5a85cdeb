package org.jopt.core.values;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jopt.core.analysis.Analyses;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Effect;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Symbol;
import org.jopt.core.ir.SymbolRef;
import org.jopt.core.ir.Symbols;
import org.jopt.core.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * Tells memory apart: different allocations, slots and symbols, different fields, disjoint offsets
 * from one pointer, and read-only data. Pointers are known by their value numbers.
 */
public final class Memory {
  /** The value number of one of an instruction's values. */
  interface Numbering {
    int operand(Instruction instruction, int position);
  }

  /**
   * A pointer as {@code anchor + offset}.
   *
   * @param root the number of the pointer that it was derived from
   * @param anchor the root's number, or a negative one for a pointer with a variable index added
   */
  private record Pointer(int root, int anchor, long offset) {}

  private record Indexed(int anchor, int index, long scale) {}

  /** What an access reads or writes. Two that are equal are the same place, as the same type. */
  public record Location(Opcode read, Type type, List<Object> path) {}

  /**
   * A piece of memory that is distinct from all others.
   *
   * @param size -1 if it is not known
   * @param maker null for a symbol
   */
  private record Allocation(long size, boolean readOnly, @Nullable Instruction maker) {}

  private final Analyses analyses;
  private final Symbols symbols;
  private final Numbering numbering;
  private final IntFunction<@Nullable Constant> constants;
  private final Map<Integer, Pointer> derived = new HashMap<>();
  private final Map<Indexed, Integer> anchors = new HashMap<>();
  private final Map<Integer, Allocation> allocations = new HashMap<>();
  private final Set<Integer> parameters = new HashSet<>();
  private @Nullable Paths writes;
  private @Nullable Boolean restoresStack;

  Memory(
      Analyses analyses,
      Symbols symbols,
      Numbering numbering,
      IntFunction<@Nullable Constant> constants) {
    this.analyses = analyses;
    this.symbols = symbols;
    this.numbering = numbering;
    this.constants = constants;
  }

  void noteParameter(int number) {
    parameters.add(number);
  }

  void noteSymbol(int number, SymbolRef reference) {
    Symbol symbol = symbols.symbol(reference.name());
    Symbol.Kind kind = symbol == null ? null : symbol.kind();
    if (symbol != null && (kind == Symbol.Kind.DATA || kind == Symbol.Kind.READ_ONLY_DATA)) {
      allocations.put(number, new Allocation(symbol.size(), kind != Symbol.Kind.DATA, null));
    } else if (kind == Symbol.Kind.EXTERNAL_DATA) {
      allocations.put(number, new Allocation(-1, false, null));
    }
  }

  void noteResult(int number, Instruction instruction) {
    if (instruction.opcode() == Opcode.ADDR) {
      derived.put(number, addressed(instruction));
    } else if (instruction.opcode() == Opcode.ALLOC || instruction.opcode() == Opcode.SLOT) {
      Constant size = constants.apply(numbering.operand(instruction, 0));
      allocations.put(number, new Allocation(size == null ? -1 : size.bits(), false, instruction));
    }
  }

  /** Something that may change what {@code read} sees after the same read at {@code earlier}. */
  @Nullable Instruction overwriter(Instruction earlier, Instruction read) {
    return isReadOnly(read)
        ? null
        : writes().between(earlier, writes().before(read), overwrites(read));
  }

  /** The test of whether an instruction may change what the read sees. */
  public Predicate<Instruction> overwrites(Instruction read) {
    Pointer source = read.opcode() == Opcode.LOAD ? addressed(read) : null;
    return isReadOnly(read)
        ? write -> false
        : write -> write.opcode().has(Effect.WRITES) && mayChange(write, read, source);
  }

  private boolean isReadOnly(Instruction read) {
    Allocation allocation =
        read.opcode() == Opcode.LOAD ? allocations.get(addressed(read).root()) : null;
    return allocation != null && allocation.readOnly();
  }

  /** Null unless it is a plain access to memory, a field, a static or an element. */
  public @Nullable Location location(Instruction access) {
    Type type = access.type();
    List<Operand> operands = access.operands();
    return switch (access.opcode()) {
      case LOAD, STORE -> new Location(Opcode.LOAD, type, List.of(addressed(access)));
      case GETSTATIC, SETSTATIC -> new Location(Opcode.GETSTATIC, type, List.of(operands.get(0)));
      case GETFIELD, SETFIELD ->
          new Location(
              Opcode.GETFIELD, type, List.of(numbering.operand(access, 0), operands.get(1)));
      case GETELEM, SETELEM ->
          new Location(
              Opcode.GETELEM,
              type,
              List.of(numbering.operand(access, 0), numbering.operand(access, 1)));
      default -> null;
    };
  }

  /** Whether a load lies wholly inside memory that is certain to exist where it stands. */
  public boolean isInsideKnownObject(Instruction load) {
    Pointer pointer = addressed(load);
    Allocation allocation = allocations.get(pointer.root());
    if (allocation == null
        || pointer.anchor() != pointer.root()
        || pointer.offset() < 0
        || allocation.size() < 0
        || pointer.offset() > allocation.size() - load.type().size()) {
      return false;
    }
    Instruction maker = allocation.maker();
    if (maker == null || (maker.opcode() == Opcode.SLOT && !restoresStack())) {
      return true;
    }
    Predicate<Instruction> ends =
        maker.opcode() == Opcode.SLOT
            ? write -> write.opcode() == Opcode.STACK_RESTORE
            : write -> mayFree(write, pointer);
    return writes().between(maker, writes().before(load), ends) == null;
  }

  private boolean restoresStack() {
    if (restoresStack == null) {
      restoresStack =
          analyses
              .function()
              .instructions()
              .anyMatch(each -> each.opcode() == Opcode.STACK_RESTORE);
    }
    return restoresStack;
  }

  private Paths writes() {
    if (writes == null) {
      writes = new Paths(analyses, instruction -> instruction.opcode().has(Effect.WRITES));
    }
    return writes;
  }

  private boolean mayFree(Instruction write, Pointer pointer) {
    return write.opcode() == Opcode.FREE
        ? !inDistinctObjects(pointer(write, 0), pointer)
        : write.opcode().has(Effect.TRAPS);
  }

  private boolean mayChange(Instruction write, Instruction read, @Nullable Pointer source) {
    return switch (write.opcode()) {
      case PRINT, WRITE, LOAD_VOLATILE, INITFIELD -> false;
      case STORE, STORE_VOLATILE ->
          source != null
              && mayOverlap(addressed(write), write.type().size(), source, read.type().size());
      case FREE, MEMCOPY, MEMFILL ->
          source != null && !inDistinctObjects(pointer(write, 0), source);
      case SETFIELD -> read.opcode() == Opcode.GETFIELD && field(write, 1).equals(field(read, 1));
      case SETSTATIC -> read.opcode() == Opcode.GETSTATIC && field(write, 0).equals(field(read, 0));
      case SETELEM -> read.opcode() == Opcode.GETELEM;
      default -> true;
    };
  }

  /** Without its class, since an inherited field can be named through any subclass. */
  private static String field(Instruction access, int position) {
    return ((Operand.Member) access.operands().get(position)).name();
  }

  private boolean mayOverlap(Pointer one, int oneSize, Pointer other, int otherSize) {
    if (one.anchor() != other.anchor()) {
      return !inDistinctObjects(one, other);
    }
    long distance = other.offset() - one.offset();
    return distance < oneSize && distance > -otherSize;
  }

  private boolean inDistinctObjects(Pointer one, Pointer other) {
    return one.root() != other.root()
        && (isApartFrom(one.root(), other.root()) || isApartFrom(other.root(), one.root()));
  }

  /** What a function allocates did not exist when its arguments were passed. */
  private boolean isApartFrom(int root, int other) {
    Allocation allocation = allocations.get(root);
    return allocation != null
        && (allocations.containsKey(other)
            || (allocation.maker() != null && parameters.contains(other)));
  }

  /** The address of a load, store or addr. */
  private Pointer addressed(Instruction access) {
    Operand.Address address = access.address();
    int basePosition = access.operands().indexOf(address);
    Pointer base = pointer(access, basePosition);
    long offset = base.offset() + address.offset();
    if (address.index() == null) {
      return new Pointer(base.root(), base.anchor(), offset);
    }
    int index = numbering.operand(access, basePosition + 1);
    Constant constant = constants.apply(index);
    if (constant != null) {
      return new Pointer(base.root(), base.anchor(), offset + constant.bits() * address.scale());
    }
    Indexed indexed = new Indexed(base.anchor(), index, address.scale());
    return new Pointer(
        base.root(), anchors.computeIfAbsent(indexed, unseen -> -anchors.size() - 1), offset);
  }

  private Pointer pointer(Instruction instruction, int position) {
    int number = numbering.operand(instruction, position);
    return derived.getOrDefault(number, new Pointer(number, number, 0));
  }
}
