package org.jopt.ir.ui.assist;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.IContentAssistProcessor;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.jface.text.contentassist.IContextInformationValidator;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.swt.widgets.Display;
import org.jopt.ir.ui.editor.Editors;
import org.jopt.ir.ui.editor.JirEditor;
import org.jopt.ir.ui.server.Server;
import org.jopt.ir.ui.support.Positions;
import org.jopt.ir.ui.support.Token;
import org.jspecify.annotations.Nullable;

/** Content assist. The Generic Editor calls it off the UI thread. */
public final class Completions implements IContentAssistProcessor {
  public Completions() {}

  @Override
  public ICompletionProposal[] computeCompletionProposals(ITextViewer viewer, int offset) {
    JirEditor editor = Editors.of(viewer).orElse(null);
    if (editor == null || Display.getCurrent() != null) {
      return new ICompletionProposal[0];
    }
    IDocument text = editor.text();
    var params = new CompletionParams(editor.document().id(), Positions.at(text, offset));
    int word = Token.at(text, offset).map(Token::start).orElse(offset);
    CompletionList found =
        Server.await(
                Server.INSTANCE.ask(server -> server.getTextDocumentService().completion(params)))
            .map(either -> either.map(CompletionList::new, list -> list))
            .orElse(new CompletionList(List.of()));
    return found.getItems().stream()
        .sorted(
            Comparator.comparing(
                item -> Objects.requireNonNullElse(item.getSortText(), item.getLabel())))
        .map(
            item ->
                found.isIncomplete()
                    ? new Completion(viewer, item, word, offset)
                    : new Completion.Narrowing(viewer, item, word, offset))
        .filter(completion -> completion.matches(text, offset))
        .toArray(ICompletionProposal[]::new);
  }

  @Override
  public char[] getCompletionProposalAutoActivationCharacters() {
    return "%^@.".toCharArray();
  }

  @Override
  public IContextInformation @Nullable [] computeContextInformation(
      ITextViewer viewer, int offset) {
    return null;
  }

  @Override
  public char @Nullable [] getContextInformationAutoActivationCharacters() {
    return null;
  }

  @Override
  public @Nullable IContextInformationValidator getContextInformationValidator() {
    return null;
  }

  @Override
  public @Nullable String getErrorMessage() {
    return null;
  }
}
