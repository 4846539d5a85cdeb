package org.jopt.ir.ide.lsp;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jopt.ir.ide.actions.PassOffers;
import org.jopt.ir.ide.graph.Layout;
import org.jopt.ir.ide.graph.Sketch;
import org.jopt.ir.ide.graph.Svg;
import org.jopt.ir.ide.view.FunctionView;
import org.jopt.ir.ide.view.Refusal;
import org.jspecify.annotations.Nullable;

/** Runs what lenses and actions name. Each command takes a document's URI first. */
final class Commands {
  static final String OPTIMIZE = "jopt.optimize";
  static final String LOWER = "jopt.lower";
  static final String GRAPH = "jopt.graph";
  static final String RUN = "jopt.run";

  /** Carries out an action, for a client that takes no edits in its list of actions. */
  static final String APPLY = "jopt.apply";

  static final List<String> ALL = List.of(OPTIMIZE, LOWER, GRAPH, RUN, APPLY);

  private final Client client;
  private final Documents documents;
  private final RunCommand run;

  Commands(Client client, Documents documents) {
    this.client = client;
    this.documents = documents;
    run = new RunCommand(client, documents);
  }

  void cancel(Either<String, Integer> progressToken) {
    run.cancel(progressToken);
  }

  CompletableFuture<@Nullable Object> execute(ExecuteCommandParams params) {
    List<JsonElement> arguments =
        Objects.requireNonNullElse(params.getArguments(), List.of()).stream()
            .map(Json.GSON::toJsonTree)
            .toList();
    if (arguments.isEmpty() || !arguments.get(0).isJsonPrimitive()) {
      return refuse("a command takes a document's URI first");
    }
    String uri = arguments.get(0).getAsString();
    JsonElement second = arguments.size() > 1 ? arguments.get(1) : JsonNull.INSTANCE;
    int line = second instanceof JsonPrimitive number && number.isNumber() ? number.getAsInt() : 0;
    return switch (params.getCommand()) {
      case LOWER -> documents.answer(uri, snapshot -> LowerCommand.run(client, snapshot));
      case OPTIMIZE ->
          documents.answer(
              uri,
              snapshot ->
                  apply(
                      new CodeActions(client, snapshot)
                          .edit(PassOffers.optimize(function(snapshot, line)))));
      case APPLY ->
          documents.answer(
              uri,
              snapshot ->
                  apply(
                      new CodeActions(client, snapshot)
                          .edit(Json.read(second, CodeActions.Key.class))));
      case GRAPH -> documents.answerInTwoSteps(uri, snapshot -> graph(function(snapshot, line)));
      case RUN ->
          run.start(
              uri,
              arguments.stream()
                  .skip(1)
                  .map(each -> each.isJsonPrimitive() ? each.getAsString() : each.toString())
                  .toList());
      default -> refuse("there is no command " + params.getCommand());
    };
  }

  private static FunctionView function(Snapshot snapshot, int line) {
    return snapshot
        .requireView()
        .functionNear(line)
        .orElseThrow(() -> new Refusal("the file has no function"));
  }

  private @Nullable Object apply(Optional<WorkspaceEdit> edit) {
    if (edit.isPresent() && !client.has(Feature.APPLY_EDIT)) {
      throw new Refusal("this editor does not let the server edit; use the code action");
    }
    edit.map(ApplyWorkspaceEditParams::new).ifPresent(client.proxy()::applyEdit);
    return null;
  }

  private Callable<@Nullable Object> graph(FunctionView view) {
    String title = view.function().toString();
    Sketch sketch = Sketch.of(view, Sketch.Kind.CFG);
    return () -> {
      String svg = Svg.of(List.of(new Svg.Titled(title, Layout.of(sketch))));
      return client.show(Files.writeString(Files.createTempFile("jopt-graph", ".svg"), svg), true);
    };
  }

  private static CompletableFuture<@Nullable Object> refuse(String message) {
    return CompletableFuture.failedFuture(Worker.error(ResponseErrorCode.InvalidParams, message));
  }
}
