package org.jopt.ir.ui.assist;

import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.jface.text.contentassist.IContextInformationExtension;
import org.eclipse.jface.text.contentassist.IContextInformationPresenter;
import org.eclipse.jface.text.contentassist.IContextInformationValidator;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.jsonrpc.messages.Tuple;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.graphics.Image;
import org.jopt.ir.ui.editor.JirEditor;
import org.jopt.ir.ui.support.Positions;
import org.jspecify.annotations.Nullable;

/** Signature help as context information, with the operand at the cursor in bold. */
final class Signatures implements IContextInformationValidator, IContextInformationPresenter {
  private final JirEditor editor;
  private @Nullable Signature latest;
  private @Nullable IContextInformation shown;
  private StyleRange bold = new StyleRange();

  Signatures(JirEditor editor) {
    this.editor = editor;
  }

  boolean isKnown() {
    return latest != null;
  }

  void fetch(CursorRequest request, Runnable then) {
    request.<SignatureHelp>ask(
        (service, cursor) ->
            service.signatureHelp(new SignatureHelpParams(editor.document().id(), cursor)),
        answer -> {
          latest = answer.map(this::read).orElse(null);
          then.run();
        });
  }

  private Signature read(SignatureHelp help) {
    SignatureInformation signature = help.getSignatures().get(0);
    int active = Objects.requireNonNullElse(help.getActiveParameter(), -1);
    bold = new StyleRange(0, 0, null, null, SWT.BOLD);
    if (active >= 0 && active < signature.getParameters().size()) {
      Tuple.Two<Integer, Integer> place =
          signature.getParameters().get(active).getLabel().getRight();
      bold.start = place.getFirst();
      bold.length = place.getSecond() - place.getFirst();
    }
    return new Signature(signature.getLabel(), lineStart());
  }

  private int lineStart() {
    return Positions.line(editor.text(), editor.cursor().getLine()).getOffset();
  }

  /** With nothing to show this is what is showing, which makes Eclipse check it and close it. */
  IContextInformation[] latest() {
    return Stream.ofNullable(latest == null ? shown : latest).toArray(IContextInformation[]::new);
  }

  @Override
  public void install(IContextInformation information, ITextViewer viewer, int offset) {
    shown = information;
  }

  @Override
  public boolean isContextInformationValid(int offset) {
    return latest != null && latest.equals(shown) && latest.lineStart == lineStart();
  }

  @Override
  public boolean updatePresentation(int offset, TextPresentation presentation) {
    presentation.clear();
    if (latest != null && latest.equals(shown)) {
      presentation.setDefaultStyleRange(new StyleRange(0, latest.label.length(), null, null));
      presentation.addStyleRange(bold);
    }
    return true;
  }

  private record Signature(String label, int lineStart)
      implements IContextInformation, IContextInformationExtension {
    @Override
    public String getInformationDisplayString() {
      return label;
    }

    @Override
    public String getContextDisplayString() {
      return label;
    }

    @Override
    public int getContextInformationPosition() {
      return lineStart;
    }

    @Override
    public @Nullable Image getImage() {
      return null;
    }
  }
}
