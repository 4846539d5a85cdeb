package org.jopt.ir.ui.assist;

import org.jopt.ir.ui.support.Debounce;
import java.util.Objects;
import java.util.regex.Pattern;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.contentassist.ICompletionProposalExtension2;
import org.eclipse.jface.viewers.StyledString;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.InsertTextFormat;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.jopt.ir.ui.support.Positions;
import org.jopt.ir.ui.support.Ui;
import org.jspecify.annotations.Nullable;

/** One completion, which stays in the list for as long as what is typed matches it. */
final class Completion extends Proposal implements ICompletionProposalExtension2 {
  private final ITextViewer viewer;
  private final CompletionItem item;
  private final String inserted;
  private final int start;

  /** How many characters after the cursor are replaced too. */
  private final int rest;

  /** For a list that the server cut short, which typing closes and fetches anew. */
private final @Nullable Debounce askAgain;

private @Nullable Point selection;

  Completion(ITextViewer viewer, CompletionItem item, int wordStart, int cursor, @Nullable Debounce askAgain) {
this.askAgain = askAgain;
    this.viewer = viewer;
    this.item = item;
    TextEdit edit = item.getTextEdit() == null ? null : item.getTextEdit().getLeft();
    if (edit == null) {
      inserted = Objects.requireNonNullElse(item.getInsertText(), item.getLabel());
      start = wordStart;
      rest = 0;
    } else {
      IRegion region = Positions.region(viewer.getDocument(), edit.getRange());
      inserted = edit.getNewText();
      start = region.getOffset();
      rest = Math.max(0, start + region.getLength() - cursor);
    }
  }

  /** What was typed may begin the name, or any part of it after a sigil or a dot. */
  @Override
  public boolean validate(IDocument text, int offset, @Nullable DocumentEvent event) {
    if (askAgain != null && event != null) { askAgain.schedule(); return false; }
if (offset < start) {
      return false;
    }
    String typed = Positions.text(text, new Region(start, offset - start));
    String name = Objects.requireNonNullElse(item.getFilterText(), item.getLabel());
    return Pattern.compile("(^|[%^@.])" + Pattern.quote(typed), Pattern.CASE_INSENSITIVE)
        .matcher(name)
        .find();
  }

  @Override
  public void apply(ITextViewer ignored, char trigger, int stateMask, int offset) {
    Snippet snippet =
        item.getInsertTextFormat() == InsertTextFormat.Snippet
            ? Snippet.parse(inserted, viewer.getDocument(), start)
            : Snippet.plain(inserted);
    try {
      selection = snippet.insert(viewer, start, offset + rest - start);
    } catch (BadLocationException failure) {
      Ui.log("Cannot insert " + item.getLabel(), failure);
    }
  }

  @Override
  public void apply(IDocument text) {
    apply(viewer, '\0', 0, viewer.getSelectedRange().x);
  }

  @Override
  public @Nullable Point getSelection(IDocument text) {
    return selection;
  }

  @Override
  public StyledString getStyledDisplayString() {
    StyledString label = new StyledString(item.getLabel());
    return item.getDetail() == null
        ? label
        : label.append("  " + item.getDetail(), StyledString.QUALIFIER_STYLER);
  }

  @Override
  public @Nullable String getAdditionalProposalInfo(IProgressMonitor monitor) {
    Either<String, MarkupContent> documentation = item.getDocumentation();
    return documentation == null
        ? null
        : documentation.map(
            plain -> plain.replaceAll("\\p{Punct}", "\\\\$0"), MarkupContent::getValue);
  }

  @Override
  public Image getImage() {
    return Ui.image(
        switch (Objects.requireNonNullElse(item.getKind(), CompletionItemKind.Text)) {
          case Function, Method -> "function";
          case Class, Interface, Struct, TypeParameter -> "class";
          case Variable, Field, Constant -> "variable";
          default -> item.getLabel().startsWith("^") ? "block" : "keyword";
        });
  }

  @Override
  public void selected(ITextViewer ignored, boolean smartToggle) {
    // Nothing is previewed in the text.
  }

  @Override
  public void unselected(ITextViewer ignored) {
    // Nothing is previewed in the text.
  }
}
