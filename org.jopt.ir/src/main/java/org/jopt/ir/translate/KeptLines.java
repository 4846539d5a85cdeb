package org.jopt.ir.translate;

import java.util.BitSet;
import java.util.List;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Variable;
import org.jopt.core.source.Diagnostic;
import org.jopt.core.source.Excerpt;
import org.jopt.core.source.Origin;
import org.jspecify.annotations.Nullable;

/**
 * What the faultless lines of a function meant before an edit. Under the same header and symbols
 * such a line means the same wherever it stands, so it is not parsed again.
 */
public final class KeptLines {
  public static final KeptLines NONE = new KeptLines(List.of(), 0);

  private final List<Variable> variables;

  // Both by the line in the new excerpt.
  private final @Nullable Instruction[] instructions;
  private final @Nullable Block[] blocks;

  /** The blocks that have the name on their line, which the second of two equal labels has not. */
  private final BitSet namedAsWritten = new BitSet();

  private KeptLines(List<Variable> variables, int lineCount) {
    this.variables = variables;
    instructions = new Instruction[lineCount];
    blocks = new Block[lineCount];
  }

  /** The diagnostics are all that translating and verifying the function gave. */
  public static KeptLines of(Function function, List<Diagnostic> diagnostics, Excerpt edited) {
    BitSet faulty = new BitSet();
    diagnostics.forEach(each -> faulty.set(each.origin().line()));
    KeptLines kept = new KeptLines(function.variables(), edited.lines().size());
    for (Block block : function.blocks()) {
      if (block.origin().text().equals(block + ":")) {
        kept.namedAsWritten.set(block.id());
        keep(block, block.origin(), edited.lines(), kept.blocks);
      }
      for (Instruction each : block.instructions()) {
        if (each.opcode() != Opcode.BROKEN && !faulty.get(each.origin().line())) {
          keep(each, each.origin(), edited.lines(), kept.instructions);
        }
      }
    }
    return kept;
  }

  /** A line above the edit has its distance from the top, and one below it that from the bottom. */
  private static <T> void keep(T meaning, Origin old, List<String> lines, @Nullable T[] byLine) {
    String text = old.lineText();
    int moved = old.line() + lines.size() - old.excerpt().lines().size();
    if (old.line() < lines.size() && text.equals(lines.get(old.line()))) {
      byLine[old.line()] = meaning;
    }
    if (moved >= 0 && moved != old.line() && text.equals(lines.get(moved))) {
      byLine[moved] = meaning;
    }
  }

  List<Variable> variables() {
    return variables;
  }

  /** Where the code of a line stood, if it is kept. */
  @Nullable Origin code(int line) {
    if (line >= blocks.length) {
      return null;
    }
    Instruction instruction = instructions[line];
    Block block = blocks[line];
    return instruction != null ? instruction.origin() : block != null ? block.origin() : null;
  }

  @Nullable Instruction instruction(int line) {
    return instructions[line];
  }

  @Nullable String label(int line) {
    Block block = blocks[line];
    return block == null ? null : block.label().name();
  }

  boolean isNamedAsWritten(Label label) {
    return namedAsWritten.get(label.id());
  }
}
