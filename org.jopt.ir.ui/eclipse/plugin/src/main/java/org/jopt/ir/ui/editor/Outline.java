package org.jopt.ir.ui.editor;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jface.viewers.DelegatingStyledCellLabelProvider;
import org.eclipse.jface.viewers.ITreeContentProvider;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.viewers.SelectionChangedEvent;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.viewers.StyledString;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.views.contentoutline.ContentOutlinePage;
import org.jopt.ir.ui.support.Positions;
import org.jopt.ir.ui.support.Ui;
import org.jspecify.annotations.Nullable;

/** The Outline view's page, linked with the cursor both ways. */
final class Outline extends ContentOutlinePage {
  /** More declarations than this start folded. */
  private static final int MOST_EXPANDED = 30;

  /** A symbol that keeps its identity, and so its expansion, while its lines move. */
  private record Item(DocumentSymbol symbol, @Nullable Item parent) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Item item
          && symbol.getName().equals(item.symbol.getName())
          && Objects.equals(parent, item.parent);
    }

    @Override
    public int hashCode() {
      return Objects.hash(symbol.getName(), parent);
    }

    List<Item> children() {
      return Stream.ofNullable(symbol.getChildren())
          .flatMap(List::stream)
          .map(child -> new Item(child, this))
          .toList();
    }
  }

  private final IWorkbenchPart part;
  private List<Item> roots = List.of();
  private @Nullable JirEditor shown;
  private int shownVersion;
  private boolean followingCursor;

  Outline(IWorkbenchPart part) {
    this.part = part;
  }

  @Override
  protected int getTreeStyle() {
    return SWT.SINGLE | SWT.H_SCROLL | SWT.V_SCROLL;
  }

  @Override
  public void createControl(Composite parent) {
    super.createControl(parent);
    TreeViewer tree = getTreeViewer();
    tree.setUseHashlookup(true);
    tree.setContentProvider(new Content());
    tree.setLabelProvider(new DelegatingStyledCellLabelProvider(new Labels()));
    tree.setInput(part);
    tree.addDoubleClickListener(event -> Editors.of(part).ifPresent(JirEditor::activate));
    Editors.follow(getControl(), this::follow);
    follow();
  }

  @Override
  public void selectionChanged(SelectionChangedEvent event) {
    if (!followingCursor && event.getStructuredSelection().getFirstElement() instanceof Item item) {
      Editors.of(part).ifPresent(editor -> editor.select(item.symbol.getSelectionRange()));
    }
  }

  private void follow() {
    JirEditor editor = Editors.of(part).orElse(null);
    if (editor == null) {
      return;
    }
    if (editor == shown && editor.document().version() == shownVersion) {
      selectAt(editor.cursor().getLine());
      return;
    }
    var params = new DocumentSymbolParams(editor.document().id());
    editor
        .document()
        .<List<Either<SymbolInformation, DocumentSymbol>>>ask(
            server -> server.getTextDocumentService().documentSymbol(params),
            symbols -> {
              if (editor.isOpen() && !getControl().isDisposed()) {
                show(
                    editor, symbols.stream().map(each -> new Item(each.getRight(), null)).toList());
              }
            });
  }

  private void show(JirEditor editor, List<Item> items) {
    boolean isFirst = roots.isEmpty();
    roots = items;
    shown = editor;
    shownVersion = editor.document().version();
    followingCursor = true;
    getTreeViewer().refresh();
    if (isFirst && roots.size() <= MOST_EXPANDED) {
      getTreeViewer().expandToLevel(2);
    }
    selectAt(editor.cursor().getLine());
  }

  private void selectAt(int line) {
    followingCursor = true;
    getTreeViewer()
        .setSelection(new StructuredSelection(innermost(roots, line).stream().toList()), true);
    followingCursor = false;
  }

  private static Optional<Item> innermost(List<Item> items, int line) {
    return items.stream()
        .filter(item -> Positions.hasLine(item.symbol.getRange(), line))
        .findFirst()
        .map(item -> innermost(item.children(), line).orElse(item));
  }

  private final class Content implements ITreeContentProvider {
    @Override
    public Object[] getElements(Object input) {
      return roots.toArray();
    }

    @Override
    public Object[] getChildren(Object item) {
      return ((Item) item).children().toArray();
    }

    @Override
    public @Nullable Object getParent(Object element) {
      return element instanceof Item item ? item.parent : null;
    }

    @Override
    public boolean hasChildren(Object item) {
      return getChildren(item).length > 0;
    }
  }

  private static final class Labels extends LabelProvider
      implements DelegatingStyledCellLabelProvider.IStyledLabelProvider {
    @Override
    public StyledString getStyledText(Object item) {
      DocumentSymbol symbol = ((Item) item).symbol;
      StyledString text = new StyledString(symbol.getName());
      return symbol.getDetail() == null
          ? text
          : text.append("  " + symbol.getDetail(), StyledString.QUALIFIER_STYLER);
    }

    @Override
    public Image getImage(Object item) {
      return Ui.image(((Item) item).symbol.getKind());
    }
  }
}
