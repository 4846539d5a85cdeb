package org.jopt.ir.translate;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Variable;
import org.jopt.core.source.Diagnostic;
import org.jopt.core.source.Origin;
import org.jspecify.annotations.Nullable;

/**
 * What the faultless lines of a function meant before an edit, by their text. Under the same header
 * and symbols such a line means the same wherever it stands, so it is not parsed again.
 */
public final class KeptLines {
  public static final KeptLines NONE = new KeptLines(List.of());

  private final List<Variable> variables;
  private final Map<String, Instruction> instructions;
  private final Map<String, Block> blocks = new HashMap<>();

  /** The blocks that have the name on their line, which the second of two equal labels has not. */
  private final BitSet namedAsWritten = new BitSet();

  private KeptLines(List<Variable> variables) {
    this.variables = variables;
    instructions = new HashMap<>(2 * variables.size());
  }

  /** The diagnostics are all that translating and verifying the function gave. */
  public static KeptLines of(Function function, List<Diagnostic> diagnostics) {
    BitSet faulty = new BitSet();
    diagnostics.forEach(each -> faulty.set(each.origin().line()));
    KeptLines kept = new KeptLines(function.variables());
    for (Block block : function.blocks()) {
      if (block.origin().text().equals(block + ":")) {
        kept.namedAsWritten.set(block.id());
        kept.blocks.put(block.origin().lineText(), block);
      }
      for (Instruction each : block.instructions()) {
        if (each.opcode() != Opcode.BROKEN && !faulty.get(each.origin().line())) {
          kept.instructions.put(each.origin().lineText(), each);
        }
      }
    }
    return kept;
  }

  List<Variable> variables() {
    return variables;
  }

  /** Where the code of a line with this text stood, if it is kept. */
  @Nullable Origin code(String line) {
    Instruction instruction = instructions.get(line);
    if (instruction != null) {
      return instruction.origin();
    }
    Block block = blocks.get(line);
    return block == null ? null : block.origin();
  }

  @Nullable Instruction instruction(String line) {
    return instructions.get(line);
  }

  @Nullable String label(String line) {
    Block block = blocks.get(line);
    return block == null ? null : block.label().name();
  }

  boolean isNamedAsWritten(Label label) {
    return namedAsWritten.get(label.id());
  }
}
