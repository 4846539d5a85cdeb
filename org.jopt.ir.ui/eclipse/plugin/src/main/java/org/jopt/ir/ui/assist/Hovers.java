package org.jopt.ir.ui.assist;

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
import org.jopt.ir.ui.server.Server;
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
    if (editor == null) {
      return null;
    }
    // The middle, since a name's first character also touches what stands before it.
    Position at = Positions.at(editor.text(), region.getOffset() + region.getLength() / 2);
    var params = new HoverParams(editor.document().id(), at);
    if (Display.getCurrent() == null) {
      return Server.await(
              Server.INSTANCE.ask(server -> server.getTextDocumentService().hover(params)))
          .map(Hovers::markdown)
          .orElse(null);
    }
    // F2 asks on the UI thread, so it gets nothing now and is run again with the answer.
    if (fetched == null) {
      editor
          .document()
          .<Hover>ask(
              server -> server.getTextDocumentService().hover(params),
              hover -> showAgain(editor, region, hover));
    }
    return fetched;
  }

  private void showAgain(JirEditor editor, IRegion region, Hover hover) {
    if (editor.isOpen()
        && region.equals(getHoverRegion(editor.viewer(), editor.viewer().getSelectedRange().x))) {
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
    return MarkdownControl.creator();
  }
}
