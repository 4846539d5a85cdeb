package org.jopt.ir.ui.commands;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.ImplementationParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jopt.ir.ui.editor.JirEditor;
import org.jopt.ir.ui.support.Positions;
import org.jopt.ir.ui.support.Ui;

/** Jumps to where a name is defined or its value is allocated. */
public final class Navigation {
  private Navigation() {}

  public static void toDefinition(JirEditor editor, Position from) {
    var params = new DefinitionParams(editor.document().id(), from);
    jump(editor, "definition", service -> service.definition(params));
  }

  static void toImplementation(JirEditor editor) {
    var params = new ImplementationParams(editor.document().id(), editor.cursor());
    jump(editor, "allocation point", service -> service.implementation(params));
  }

  private static void jump(
      JirEditor editor,
      String what,
      Function<
              TextDocumentService,
              CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>>
          request) {
    editor
        .document()
        .<Either<List<? extends Location>, List<? extends LocationLink>>>demand(
            server -> request.apply(server.getTextDocumentService()),
            found -> choose(editor, what, found.map(Navigation::ranges).orElse(List.of())));
  }

  private static List<Range> ranges(
      Either<List<? extends Location>, List<? extends LocationLink>> found) {
    return found.map(
        places -> places.stream().map(Location::getRange).toList(),
        links -> links.stream().map(LocationLink::getTargetSelectionRange).toList());
  }

  /** A variable may be assigned many times. Each jump from one assignment goes to the next. */
  private static void choose(JirEditor editor, String what, List<Range> places) {
    if (places.isEmpty()) {
      Ui.remark("No " + what + " is known here.");
      return;
    }
    int line = editor.cursor().getLine();
    int current =
        IntStream.range(0, places.size())
            .filter(index -> Positions.hasLine(places.get(index), line))
            .findFirst()
            .orElse(-1);
    int next = (current + 1) % places.size();
    editor.select(places.get(next));
    if (places.size() > 1) {
      Ui.remark(
          "This is %s %d of %d. Repeat for the next.".formatted(what, next + 1, places.size()));
    }
  }
}
