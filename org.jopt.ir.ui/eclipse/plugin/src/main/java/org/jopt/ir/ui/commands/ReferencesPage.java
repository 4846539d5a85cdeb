package org.jopt.ir.ui.commands;

import java.util.Arrays;
import java.util.Comparator;
import org.eclipse.jface.viewers.IStructuredContentProvider;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.search.ui.text.AbstractTextSearchViewPage;
import org.eclipse.search.ui.text.Match;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jopt.ir.ui.editor.Editors;

/** Lists references by line in the Search view. */
public final class ReferencesPage extends AbstractTextSearchViewPage {
  public ReferencesPage() {
    super(FLAG_LAYOUT_FLAT);
  }

  @Override
  protected void configureTableViewer(TableViewer table) {
    table.setContentProvider(
        (IStructuredContentProvider)
            result ->
                Arrays.stream(((References) result).getElements())
                    .map(References.Line.class::cast)
                    .sorted(Comparator.comparingInt(References.Line::number))
                    .toArray());
    table.setLabelProvider(
        LabelProvider.createTextProvider(
            row -> ((References.Line) row).number() + ":  " + ((References.Line) row).text()));
  }

  @Override
  protected void configureTreeViewer(TreeViewer tree) {
    throw new IllegalStateException("the only layout is flat");
  }

  @Override
  protected void elementsChanged(Object[] rows) {
    clear();
  }

  @Override
  protected void clear() {
    getViewer().refresh();
  }

  @Override
  protected void showMatch(Match match, int offset, int length, boolean activate)
      throws PartInitException {
    IEditorInput input = ((References.Line) match.getElement()).input();
    if (getSite().getPage().openEditor(input, Editors.GENERIC_EDITOR, activate)
        instanceof ITextEditor editor) {
      editor.selectAndReveal(offset, length);
    }
  }
}
