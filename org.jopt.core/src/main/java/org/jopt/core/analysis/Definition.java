package org.jopt.core.analysis;

import java.util.Arrays;
import java.util.List;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Variable;
import org.jspecify.annotations.Nullable;

/** One value of a variable: what would be a variable of its own in SSA. Compared by identity. */
public final class Definition {
  /** Where the value comes from. */
  public enum Kind {
    /** The argument of a parameter, or else zero. */
    ENTRY,
    ASSIGNMENT,
    /** Values meet here, so SSA would have a phi. */
    JOIN
  }

  private static final int[] NO_BLOCKS = {};

  private final int id;
  private final Kind kind;
  private final Variable variable;
  private final int block;
  private final @Nullable Instruction instruction;
  private int[] sources = NO_BLOCKS;
  private List<Definition> inputs = List.of();

  /** While the form is built, the definition of the same variable that this one hides. */
  @Nullable Definition hidden;

  Definition(int id, Kind kind, Variable variable, int block, @Nullable Instruction instruction) {
    this.id = id;
    this.kind = kind;
    this.variable = variable;
    this.block = block;
    this.instruction = instruction;
  }

  /** Makes room for an input from each of these blocks, which are in rising order. */
  void expectFrom(int[] blocks) {
    sources = blocks;
    inputs = Arrays.asList(new Definition[blocks.length]);
  }

  void arrive(int from, Definition input) {
    inputs.set(Arrays.binarySearch(sources, from), input);
  }

  /** Less than {@link SsaForm#size}, for side tables. */
  public int id() {
    return id;
  }

  public Kind kind() {
    return kind;
  }

  public Variable variable() {
    return variable;
  }

  /** The block that holds it; for the result of a terminator, the one that it goes on to. */
  public int block() {
    return block;
  }

  /** Null unless it is an assignment. */
  public @Nullable Instruction instruction() {
    return instruction;
  }

  /** For a join, what arrives from the function's start and from each reachable predecessor. */
  public List<Definition> inputs() {
    return inputs;
  }

  /** What arrives at a join from one of those; -1 is the start. */
  public @Nullable Definition inputFrom(int predecessor) {
    int index = Arrays.binarySearch(sources, predecessor);
    return index < 0 ? null : inputs.get(index);
  }

  @Override
  public String toString() {
    return kind + " of " + variable + " in " + block + " by " + instruction;
  }
}
