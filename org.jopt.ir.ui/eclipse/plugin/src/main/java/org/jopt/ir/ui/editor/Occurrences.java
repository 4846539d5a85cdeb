package org.jopt.ir.ui.editor;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightKind;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.Position;
import org.jopt.ir.ui.server.OpenDocument;
import org.jopt.ir.ui.support.Marks;
import org.jopt.ir.ui.support.Positions;
import org.jopt.ir.ui.support.Ui;

/** Marks the reads and writes of the name at the cursor. */
final class Occurrences {
  private static final String GENERIC_EDITOR = "org.eclipse.ui.genericeditor";

  private final ISourceViewer viewer;
  private final OpenDocument document;
  private final Marks marks;
  private Future<?> pending = CompletableFuture.completedFuture(true);

  Occurrences(ISourceViewer viewer, OpenDocument document) {
    this.viewer = viewer;
    this.document = document;
    marks = new Marks(viewer.getAnnotationModel());
  }

  void refresh() {
    if (!InstanceScope.INSTANCE
        .getNode(GENERIC_EDITOR)
        .getBoolean(GENERIC_EDITOR + ".togglehighlight", true)) {
      clear();
      return;
    }
    pending.cancel(false);
    Position cursor = Positions.at(document.text(), viewer.getSelectedRange().x);
    var params = new DocumentHighlightParams(document.id(), cursor);
    pending =
        document.<List<? extends DocumentHighlight>>ask(
            server -> server.getTextDocumentService().documentHighlight(params),
            found ->
                marks.show(
                    found,
                    Occurrences::annotation,
                    each -> Positions.region(document.text(), each.getRange())));
  }

  private static Annotation annotation(DocumentHighlight occurrence) {
    boolean isWrite = occurrence.getKind() == DocumentHighlightKind.Write;
    return new Annotation(Ui.ID + (isWrite ? ".write" : ".read"), false, null);
  }

  void clear() {
    pending.cancel(false);
    marks.clear();
  }
}
