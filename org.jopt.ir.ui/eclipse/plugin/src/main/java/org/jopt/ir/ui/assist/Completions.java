package org.jopt.ir.ui.assist;

import java.util.Comparator;
import java.util.List;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.ICompletionProposalSorter;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jopt.ir.ui.editor.JirEditor;

/** The completions that the server gave last, and their order. */
final class Completions implements ICompletionProposalSorter {
  private final JirEditor editor;
  private List<Completion> fetched = List.of();
  private boolean wereCutShort;

  Completions(JirEditor editor) {
    this.editor = editor;
  }

  void fetch(CursorRequest request, Runnable then) {
    request.<Either<List<CompletionItem>, CompletionList>>ask(
        (service, cursor) ->
            service.completion(new CompletionParams(editor.document().id(), cursor)),
        answer -> {
          CompletionList found = answer.map(Either::getRight).orElse(new CompletionList(List.of()));
          wereCutShort = found.isIncomplete();
          fetched =
              found.getItems().stream()
                  .map(item -> new Completion(editor.viewer(), item, this))
                  .toList();
          then.run();
        });
  }

  ICompletionProposal[] matching() {
    return fetched.stream().filter(Completion::matches).toArray(ICompletionProposal[]::new);
  }

  /** Then an open list would only swallow the Enter that ends the line. */
  boolean addNothing() {
    return fetched.stream().filter(Completion::matches).allMatch(Completion::addsNothing);
  }

  boolean wereCutShort() {
    return wereCutShort;
  }

  /** A name that is typed in full comes first, so that Enter does not swap it for a longer one. */
  @Override
  public int compare(ICompletionProposal left, ICompletionProposal right) {
    return left instanceof Completion one && right instanceof Completion other
        ? Comparator.comparing((Completion each) -> !each.isTypedInFull())
            .thenComparing(Completion::rank)
            .compare(one, other)
        : 0;
  }
}
