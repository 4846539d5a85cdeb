package org.jopt.tests.random;

import java.util.List;
import java.util.stream.Collectors;
import org.jopt.core.ir.Program;
import org.jopt.core.print.Printer;
import org.jopt.core.source.Diagnostic;
import org.jopt.ir.document.Document;
import org.jopt.ir.ide.view.DocumentView;
import org.jspecify.annotations.Nullable;

/**
 * One version of a program.
 *
 * @param view null if passes have changed it since it was read
 */
record Subject(Program program, @Nullable DocumentView view) {
  static Subject read(String text) {
    return of(new DocumentView(Document.read("test.jir", text)));
  }

  static Subject of(DocumentView view) {
    requireNoError(view.document().diagnostics());
    return new Subject(view.document().load().program(), view);
  }

  static void requireNoError(List<Diagnostic> diagnostics) {
    for (Diagnostic each : diagnostics) {
      if (each.isError()) {
        throw new Mismatch("invalid", each.message() + " at " + each.origin().lineText().strip());
      }
    }
  }

  List<String> lines() {
    return view == null
        ? Printer.print(program).lines().toList()
        : program.source().excerpts().stream().flatMap(each -> each.lines().stream()).toList();
  }

  String text() {
    return lines().stream().collect(Collectors.joining("\n", "", "\n"));
  }
}
