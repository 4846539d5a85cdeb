package org.jopt.ir.ui.editor;

import java.util.List;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.ui.texteditor.ITextEditorActionConstants;
import org.eclipse.ui.texteditor.ITextEditorActionDefinitionIds;
import org.jopt.ir.ui.support.Ui;

/**
 * Ctrl+1. Eclipse wants proposals on the UI thread, so this fetches the code actions first and
 * opens the list when they are there.
 */
public final class QuickAssistAction extends Action {
  static final String ID = ITextEditorActionConstants.QUICK_ASSIST;

  private final JirEditor editor;
  private List<CodeAction> fetched = List.of();
  private int fetchedVersion;

  QuickAssistAction(JirEditor editor) {
    super("&Quick Fix");
    this.editor = editor;
    setActionDefinitionId(ITextEditorActionDefinitionIds.QUICK_ASSIST);
  }

  /** The code actions for the list that is opening. */
  public static List<CodeAction> fetchedFor(JirEditor editor) {
    return editor.part().getAction(ID) instanceof QuickAssistAction action
            && action.fetchedVersion == editor.document().version()
        ? action.fetched
        : List.of();
  }

  @Override
  public void run() {
    Range selection = editor.selection();
    var params =
        new CodeActionParams(editor.document().id(), selection, new CodeActionContext(List.of()));
    editor
        .document()
        .<List<Either<Command, CodeAction>>>ask(
            server -> server.getTextDocumentService().codeAction(params),
            actions -> {
              if (editor.isOpen() && editor.selection().equals(selection)) {
                fetched = actions.stream().map(Either::getRight).toList();
                fetchedVersion = editor.document().version();
                if (fetched.isEmpty()) {
                  Ui.remark("Nothing is on offer here.");
                }
                editor.viewer().doOperation(ISourceViewer.QUICK_ASSIST);
              }
            });
  }
}
