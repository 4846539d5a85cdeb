package org.jopt.ir.ui.commands;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SelectionRange;
import org.eclipse.lsp4j.SelectionRangeParams;
import org.eclipse.lsp4j.util.Ranges;
import org.jopt.ir.ui.editor.JirEditor;

/** Widens the selection from word to instruction, block and declaration, and narrows it again. */
final class Selections {
  private record Step(JirEditor editor, int version, Range from, Range to) {}

  private static final Deque<Step> STEPS = new ArrayDeque<>();

  private Selections() {}

  static void widen(JirEditor editor) {
    Range from = editor.selection();
    var params = new SelectionRangeParams(editor.document().id(), List.of(from.getStart()));
    editor
        .document()
        .<List<SelectionRange>>ask(
            server -> server.getTextDocumentService().selectionRange(params),
            found -> {
              if (editor.isOpen() && editor.selection().equals(from)) {
                Stream.iterate(found.get(0), Objects::nonNull, SelectionRange::getParent)
                    .map(SelectionRange::getRange)
                    .filter(range -> !range.equals(from) && Ranges.containsRange(range, from))
                    .findFirst()
                    .ifPresent(to -> take(new Step(editor, editor.document().version(), from, to)));
              }
            });
  }

  private static void take(Step step) {
    forgetUnlessAtLastStep(step.editor);
    STEPS.push(step);
    step.editor.select(step.to);
  }

  static void narrow(JirEditor editor) {
    forgetUnlessAtLastStep(editor);
    if (!STEPS.isEmpty()) {
      editor.select(STEPS.pop().from);
    }
  }

  private static void forgetUnlessAtLastStep(JirEditor editor) {
    Step last = STEPS.peek();
    if (last != null
        && (last.editor != editor
            || last.version != editor.document().version()
            || !last.to.equals(editor.selection()))) {
      STEPS.clear();
    }
  }
}
