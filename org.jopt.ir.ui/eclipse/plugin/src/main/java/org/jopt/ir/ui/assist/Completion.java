package org.jopt.ir.ui.assist;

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

/** One completion. Eclipse fetches a list of these anew after each key. */
class Completion extends Proposal {
  private final ITextViewer viewer;
  private final CompletionItem item;
  private final String inserted;
  private final int start;

  /** How many characters after the cursor are replaced too. */
  private final int rest;

  private @Nullable Point selection;

  Completion(ITextViewer viewer, CompletionItem item, int wordStart, int cursor) {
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
  boolean matches(IDocument text, int offset) {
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
  public void apply(IDocument text) {
    int offset = viewer.getSelectedRange().x;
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

  /** One of a complete list, which Eclipse narrows by itself as the user types. */
  static final class Narrowing extends Completion implements ICompletionProposalExtension2 {
    Narrowing(ITextViewer viewer, CompletionItem item, int wordStart, int cursor) {
      super(viewer, item, wordStart, cursor);
    }

    @Override
    public boolean validate(IDocument text, int offset, DocumentEvent event) {
      return matches(text, offset);
    }

    @Override
    public void apply(ITextViewer viewer, char trigger, int stateMask, int offset) {
      apply(viewer.getDocument());
    }

    @Override
    public void selected(ITextViewer viewer, boolean smartToggle) {
      // Nothing is previewed in the text.
    }

    @Override
    public void unselected(ITextViewer viewer) {
      // Nothing is previewed in the text.
    }
  }
}
