package org.jopt.ir.ui.editor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.projection.ProjectionAnnotation;
import org.eclipse.jface.text.source.projection.ProjectionAnnotationModel;
import org.eclipse.jface.text.source.projection.ProjectionViewer;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.jopt.ir.ui.server.OpenDocument;
import org.jopt.ir.ui.support.Positions;

/** The server's folding ranges. One that is still there after an edit stays as it was folded. */
final class Folding {
  private final ProjectionViewer viewer;
  private final OpenDocument document;

  Folding(ProjectionViewer viewer, OpenDocument document) {
    this.viewer = viewer;
    this.document = document;
  }

  void refresh() {
    var params = new FoldingRangeRequestParams(document.id());
    document.<List<FoldingRange>>ask(
        server -> server.getTextDocumentService().foldingRange(params), this::show);
  }

  private void show(List<FoldingRange> ranges) {
    if (viewer.getTextWidget() == null || !viewer.isProjectionMode()) {
      return;
    }
    Set<Position> wanted = new HashSet<>();
    for (FoldingRange range : ranges) {
      int start = Positions.line(document.text(), range.getStartLine()).getOffset();
      int end = Positions.line(document.text(), range.getEndLine() + 1).getOffset();
      wanted.add(new Position(start, end - start));
    }
    ProjectionAnnotationModel model = viewer.getProjectionAnnotationModel();
    List<Annotation> gone = new ArrayList<>();
    model
        .getAnnotationIterator()
        .forEachRemaining(
            fold -> {
              if (!wanted.remove(model.getPosition(fold))) {
                gone.add(fold);
              }
            });
    Map<Annotation, Position> added = new HashMap<>();
    wanted.forEach(position -> added.put(new ProjectionAnnotation(), position));
    if (!gone.isEmpty() || !added.isEmpty()) {
      model.modifyAnnotations(gone.toArray(Annotation[]::new), added, null);
    }
  }
}
