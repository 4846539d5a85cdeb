package org.jopt.ir.ui.assist;

import java.util.concurrent.CompletableFuture;
import org.eclipse.jface.text.IInformationControlCreator;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextHover;
import org.eclipse.jface.text.ITextHoverExtension;
import org.eclipse.jface.text.ITextHoverExtension2;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.swt.widgets.Display;
import org.jopt.ir.ui.editor.Editors;
import org.jopt.ir.ui.editor.JirEditor;
import org.jopt.ir.ui.server.Protocol;
import org.jopt.ir.ui.server.Server;
import org.jopt.ir.ui.support.Marks;
import org.jopt.ir.ui.support.Positions;
import org.jopt.ir.ui.support.Token;
import org.jspecify.annotations.Nullable;

/** The server's hovers, under the mouse and for F2. */
public final class Hovers implements ITextHover, ITextHoverExtension, ITextHoverExtension2 {
  private @Nullable String fetched;

  public Hovers() {}

  @Override
  public IRegion getHoverRegion(ITextViewer viewer, int offset) {
    return Token.at(viewer.getDocument(), offset).map(Token::region).orElse(new Region(offset, 0));
  }

  @Override
  public @Nullable String getHoverInfo2(ITextViewer viewer, IRegion region) {
    JirEditor editor = Editors.of(viewer).orElse(null);
    if (editor == null || hasProblem(editor, region)) {
      return null;
    }
    if (Display.getCurrent() != null) {
      // F2 asks on the UI thread, so it gets nothing now and is run again with the answer.
      if (fetched == null) {
        Position cursor = editor.cursor();
        editor
            .document()
            .<Hover>ask(
                server -> hover(server, editor, cursor), hover -> showAgain(editor, cursor, hover));
      }
      return fetched;
    }
    // The middle, since a name's first character also touches what stands before it.
    Position at = Positions.at(editor.text(), region.getOffset() + region.getLength() / 2);
    return Server.await(Server.INSTANCE.ask(server -> hover(server, editor, at)))
        .map(Hovers::markdown)
        .orElse(null);
  }

  /** Eclipse shows a problem's message itself, and makes a poor job of joining two hovers. */
  private static boolean hasProblem(JirEditor editor, IRegion region) {
    return Marks.typesAt(editor.viewer(), region).stream()
        .anyMatch(type -> type.endsWith(".error") || type.endsWith(".warning"));
  }

  private static CompletableFuture<Hover> hover(Protocol server, JirEditor editor, Position at) {
    return server.getTextDocumentService().hover(new HoverParams(editor.document().id(), at));
  }

  private void showAgain(JirEditor editor, Position cursor, Hover hover) {
    if (editor.isOpen() && editor.cursor().equals(cursor)) {
      fetched = markdown(hover);
      editor.viewer().doOperation(ISourceViewer.INFORMATION);
      fetched = null;
    }
  }

  private static String markdown(Hover hover) {
    return hover.getContents().getRight().getValue();
  }

  @Deprecated
  @Override
  public @Nullable String getHoverInfo(ITextViewer viewer, IRegion region) {
    return getHoverInfo2(viewer, region);
  }

  @Override
  public IInformationControlCreator getHoverControlCreator() {
    return MarkdownControl.forHovers();
  }
}
