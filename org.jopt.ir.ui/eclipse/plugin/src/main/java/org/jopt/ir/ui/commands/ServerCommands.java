package org.jopt.ir.ui.commands;

import com.google.gson.Gson;
import java.util.List;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.jopt.ir.ui.editor.JirEditor;
import org.jopt.ir.ui.server.Protocol;
import org.jopt.ir.ui.support.Ui;
import org.jopt.ir.ui.views.GraphView;

/** Runs the commands that lenses and actions name. Those that have a view here stay here. */
public final class ServerCommands {
  private ServerCommands() {}

  public static void run(JirEditor editor, Command command) {
    switch (command.getCommand()) {
      case "jopt.run" -> Runs.start(editor);
      case "jopt.graph" -> findAndShowGraph(editor, command.getArguments());
      default -> {
        var params = new ExecuteCommandParams(command.getCommand(), command.getArguments());
        editor
            .document()
            .demand(server -> server.getWorkspaceService().executeCommand(params), done -> {});
      }
    }
  }

  /** A lens outlives edits, and after one only the name still tells its function. */
  private static void findAndShowGraph(JirEditor editor, List<Object> arguments) {
    Gson gson = new Gson();
    int line = gson.toJsonTree(arguments.get(1)).getAsInt();
    var target = gson.fromJson(gson.toJsonTree(arguments.get(2)), Protocol.Target.class);
    if (target.version() == editor.document().version()) {
      showGraph(editor, line);
      return;
    }
    var at =
        new Protocol.At(editor.document().id(), new Position(line, 0), target.function(), null);
    editor
        .document()
        .<Protocol.Focus>demand(
            server -> server.focus(at),
            focus ->
                focus.ifPresent(found -> showGraph(editor, found.range().getStart().getLine())));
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
