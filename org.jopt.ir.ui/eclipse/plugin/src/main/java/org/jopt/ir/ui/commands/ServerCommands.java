package org.jopt.ir.ui.commands;

import com.google.gson.JsonPrimitive;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.jopt.ir.ui.editor.JirEditor;
import org.jopt.ir.ui.support.Ui;
import org.jopt.ir.ui.views.GraphView;

/** Runs the commands that lenses and actions name. Those that have a view here stay here. */
public final class ServerCommands {
  private ServerCommands() {}

  public static void run(JirEditor editor, Command command) {
    switch (command.getCommand()) {
      case "jopt.run" -> Runs.start(editor);
      case "jopt.graph" ->
          showGraph(editor, ((JsonPrimitive) command.getArguments().get(1)).getAsInt());
      default -> {
        var params = new ExecuteCommandParams(command.getCommand(), command.getArguments());
        editor
            .document()
            .demand(server -> server.getWorkspaceService().executeCommand(params), done -> {});
      }
    }
  }

  private static void showGraph(JirEditor editor, int line) {
    editor.goTo(line);
    try {
      editor.part().getSite().getPage().showView(GraphView.ID, null, IWorkbenchPage.VIEW_VISIBLE);
    } catch (PartInitException failure) {
      Ui.log("Cannot show the graph", failure);
    }
  }
}
