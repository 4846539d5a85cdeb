package org.jopt.core.values;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jopt.core.analysis.Analyses;
import org.jopt.core.analysis.Cancellation;
import org.jopt.core.analysis.Definition;
import org.jopt.core.analysis.DominatingEntries;
import org.jopt.core.analysis.SsaForm;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Effect;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.SymbolRef;
import org.jopt.core.ir.Symbols;
import org.jopt.core.ir.Type;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jspecify.annotations.Nullable;

/**
 * Numbers values so that, where one instruction dominates another with the same number, both give
 * the same value. It sees through copies and through phis whose operands agree. Two reads of memory
 * get one number if nothing between them may write it.
 */
public final class ValueNumbers {
  private static final Set<Effect> HARMLESS = EnumSet.of(Effect.READS, Effect.TRAPS);

  /** How far to follow a back edge's value to see whether it is just the phi itself again. */
  private static final int LOOK_AHEAD = 32;

  private record Expression(Opcode opcode, Type type, List<Operand> operands) {}

  private record Bits(Type type, long bits) {}

  private final Analyses analyses;
  private final SsaForm ssa;
  private final Memory memory;
  private final @Nullable Memory known;
  private final Map<Object, Integer> numbers = new HashMap<>();
  private final Map<Integer, Constant> constants = new HashMap<>();
  private final DominatingEntries<Expression, Instruction> earlierReads;
  private final Map<Instruction, Instruction> overwriters = new IdentityHashMap<>();
  private boolean readsRepeat;
  private int next;

  /**
   * Numbers the function twice. A read in a loop must be compared with the writes further on, whose
   * addresses have no numbers yet; the first round, in which all reads differ, supplies them.
   */
  public static ValueNumbers of(Analyses analyses, Symbols symbols) {
    SsaForm ssa = analyses.ssa();
    ValueNumbers first = new ValueNumbers(analyses, ssa, symbols, null);
    return first.readsRepeat ? new ValueNumbers(analyses, ssa, symbols, first.memory) : first;
  }

  private ValueNumbers(Analyses analyses, SsaForm ssa, Symbols symbols, @Nullable Memory known) {
    this.analyses = analyses;
    this.ssa = ssa;
    this.known = known;
    this.earlierReads = new DominatingEntries<>(analyses.dominators());
    this.memory = new Memory(analyses, symbols, this::operand, this::constant);
    for (int block : analyses.dominators().preorder()) {
      Cancellation.check();
      ssa.joinsAt(block).forEach(join -> numbers.put(join, agreed(join)));
      for (Instruction instruction : analyses.function().block(block).instructions()) {
        for (Variable result : instruction.results()) {
          numbers.put(ssa.definedBy(instruction, result), number(instruction, block));
        }
      }
    }
  }

  /** Whether its result depends only on operands and memory, and all it may also do is trap. */
  public static boolean isComputation(Instruction instruction) {
    return instruction.results().size() == 1
        && !instruction.opcode().isCallOrCheck()
        && HARMLESS.containsAll(instruction.opcode().effects());
  }

  public Memory memory() {
    return memory;
  }

  /** The number of a reachable instruction's result. */
  public int result(Instruction instruction) {
    return requireNonNull(numbers.get(ssa.definedBy(instruction)));
  }

  /** The number of one of a reachable instruction's values. */
  public int operand(Instruction instruction, int position) {
    Value value = instruction.values().get(position);
    if (value instanceof Constant constant) {
      int number = intern(new Bits(constant.type(), constant.bits()));
      constants.putIfAbsent(number, constant);
      return number;
    }
    if (value instanceof SymbolRef symbol) {
      int number = intern(symbol);
      memory.noteSymbol(number, symbol);
      return number;
    }
    return numberOf(requireNonNull(ssa.read(instruction, position)));
  }

  public @Nullable Constant constant(int number) {
    return constants.get(number);
  }

  /** What may write memory between this read and the same one before it, if anything. */
  public @Nullable Instruction overwriter(Instruction read) {
    return overwriters.get(read);
  }

  /** -1 if it has no number yet. */
  private int numberOf(Definition definition) {
    if (definition.kind() != Definition.Kind.ENTRY) {
      return numbers.getOrDefault(definition, -1);
    }
    int number = intern(definition);
    memory.noteParameter(number);
    return number;
  }

  private int intern(Object key) {
    return numbers.computeIfAbsent(key, unseen -> next++);
  }

  private int number(Instruction instruction, int block) {
    if (instruction.isPhi()) {
      return agreed(ssa.definedBy(instruction));
    }
    if (instruction.opcode() == Opcode.COPY) {
      return operand(instruction, 0);
    }
    int number;
    if (!isComputation(instruction)) {
      number = next++;
    } else if (instruction.opcode().has(Effect.READS)) {
      number = numberRead(instruction, block);
    } else {
      number = intern(expression(instruction));
    }
    memory.noteResult(number, instruction);
    return number;
  }

  private Expression expression(Instruction instruction) {
    int[] operands = new int[instruction.values().size()];
    Arrays.setAll(operands, position -> operand(instruction, position));
    if (instruction.opcode().isCommutative()) {
      Arrays.sort(operands);
    }
    Iterator<Integer> each = Arrays.stream(operands).iterator();
    Instruction numbered =
        instruction.mapValues(value -> new Constant(Scalar.I64, each.next(), ""));
    return new Expression(instruction.opcode(), instruction.type(), numbered.operands());
  }

  private int numberRead(Instruction read, int block) {
    Expression expression = expression(read);
    Instruction previous = earlierReads.nearest(expression, block);
    earlierReads.add(expression, block, read);
    readsRepeat |= previous != null;
    if (previous == null || known == null) {
      return next++;
    }
    Instruction overwriter = known.overwriter(previous, read);
    if (overwriter == null) {
      return result(previous);
    }
    overwriters.put(read, overwriter);
    return next++;
  }

  /** The number that all values meeting at a phi or join have, or a new one. */
  private int agreed(Definition meeting) {
    Set<Integer> arriving = new HashSet<>();
    Set<Definition> seen = new HashSet<>(List.of(meeting));
    Deque<Definition> pending = new ArrayDeque<>(List.of(meeting));
    while (!pending.isEmpty() && arriving.size() < 2) {
      Definition current = pending.pop();
      Instruction instruction = current.instruction();
      boolean forwards =
          instruction == null || instruction.isPhi() || instruction.opcode() == Opcode.COPY;
      if (!forwards || seen.size() > LOOK_AHEAD) {
        return next++;
      }
      List<Definition> sources = new ArrayList<>(current.inputs());
      for (int i = 0; instruction != null && i < instruction.values().size(); i++) {
        Definition source = ssa.read(instruction, i);
        if (source != null) {
          sources.add(source);
        } else if (!(instruction.values().get(i) instanceof Variable)) {
          arriving.add(operand(instruction, i));
        }
      }
      for (Definition source : sources) {
        if (numberOf(source) >= 0) {
          arriving.add(numberOf(source));
        } else if (seen.add(source)) {
          pending.push(source);
        }
      }
    }
    return arriving.size() == 1 ? arriving.iterator().next() : next++;
  }
}
