package org.jopt.core.print;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.source.Comments;
import org.jopt.core.source.Origin;
import org.jopt.core.source.SourcePlace;
import org.jopt.core.symbols.Symbols;

/**
 * Writes a changed function back into the text that it came from. Comments and the lines that mean
 * what they meant stay exactly as they were typed, also when they move.
 */
public final class SourcePrinter {
  private final InstructionPrinter printer;
  private final Origin header;
  private final Map<Origin, Instruction> typed = new HashMap<>();
  private final List<String> lines = new ArrayList<>();

  private SourcePrinter(Function original, Symbols symbols) {
    header = original.origin();
    printer = new InstructionPrinter(symbols, original.signature().result());
    original.instructions().forEach(each -> typed.put(each.origin(), each));
  }

  /** The new lines of the excerpt that holds the original, which must be free of errors. */
  public static List<String> print(Function original, Function changed, Symbols symbols) {
    SourcePrinter out = new SourcePrinter(original, symbols);
    List<String> text = original.origin().excerpt().lines();
    String labelIndent = indent(original.entry().origin());
    String indent = indent(original.entry().instructions().get(0).origin());
    out.lines.addAll(text.subList(0, original.origin().line() + 1));
    for (Block block : changed.blocks()) {
      boolean isNew = block.id() >= original.blockCount();
      out.add(isNew ? labelIndent + block.label() + ":" : code(block.origin()), block.comments());
      for (Instruction instruction : block.instructions()) {
        out.add(out.spell(instruction, indent), instruction.comments());
      }
    }
    Block last = original.blocks().get(original.blocks().size() - 1);
    int brace = last.terminator().origin().line() + 1 + original.closingComments().above().size();
    out.lines.addAll(changed.closingComments().above());
    out.lines.addAll(text.subList(brace, text.size()));
    return out.lines;
  }

  private String spell(Instruction instruction, String usualIndent) {
    Instruction source = typed.get(instruction.origin());
    if (source == instruction) {
      return code(source.origin());
    }
    String printed = printer.print(instruction);
    String place = SourcePlace.suffix(instruction.origin(), header);
    if (source == null) {
      return usualIndent + printed + place;
    }
    return printed.equals(printer.print(source))
        ? code(source.origin())
        : indent(source.origin()) + printed + place;
  }

  private void add(String code, Comments comments) {
    lines.addAll(comments.above());
    lines.add(code + comments.trailing());
  }

  private static String indent(Origin origin) {
    return origin.lineText().substring(0, origin.column());
  }

  private static String code(Origin origin) {
    return origin.lineText().substring(0, origin.endColumn());
  }
}
