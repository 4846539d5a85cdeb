package org.jopt.ir.ide.lsp;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ProgressParams;
import org.eclipse.lsp4j.WorkDoneProgressBegin;
import org.eclipse.lsp4j.WorkDoneProgressCreateParams;
import org.eclipse.lsp4j.WorkDoneProgressEnd;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jopt.core.ir.LoadedProgram;
import org.jopt.ir.ide.report.Run;
import org.jopt.ir.ide.view.Card;
import org.jopt.ir.ide.view.Span;
import org.jspecify.annotations.Nullable;

/** Runs {@code @main} for a client that has no console: as progress that ends in a message. */
final class RunCommand {
  private static final int LONGEST_MESSAGE = 2_000;

  private final Client client;
  private final Documents documents;
  private final Map<Either<String, Integer>, CompletableFuture<?>> running =
      new ConcurrentHashMap<>();

  RunCommand(Client client, Documents documents) {
    this.client = client;
    this.documents = documents;
  }

  /** The work of a run, which leaves the analyser free. */
  static Callable<Run> prepare(Client client, Snapshot snapshot, List<String> arguments) {
    LoadedProgram program = snapshot.requireView().document().load();
    return () -> Run.of(program, arguments, client.settings().runSteps());
  }

  CompletableFuture<@Nullable Object> start(String uri, List<String> arguments) {
    CompletableFuture<@Nullable Object> done =
        documents.answerInTwoSteps(
            uri,
            snapshot -> {
              Callable<Run> run = prepare(client, snapshot, arguments);
              return () -> tell(run.call());
            });
    if (client.has(Feature.PROGRESS)) {
      Either<String, Integer> token = Either.forLeft(UUID.randomUUID().toString());
      client
          .proxy()
          .createProgress(new WorkDoneProgressCreateParams(token))
          .thenRun(() -> showProgress(token, done));
    }
    return done;
  }

  void cancel(Either<String, Integer> token) {
    Optional.ofNullable(running.get(token)).ifPresent(run -> run.cancel(true));
  }

  private void showProgress(Either<String, Integer> token, CompletableFuture<?> done) {
    running.put(token, done);
    WorkDoneProgressBegin begin = new WorkDoneProgressBegin();
    begin.setTitle("Running @main");
    begin.setCancellable(true);
    client.proxy().notifyProgress(new ProgressParams(token, Either.forLeft(begin)));
    done.whenComplete(
        (result, failure) -> {
          running.remove(token);
          client
              .proxy()
              .notifyProgress(new ProgressParams(token, Either.forLeft(new WorkDoneProgressEnd())));
        });
  }

  private Run tell(Run run) {
    Span range = run.range();
    String ending =
        run.problem() == null
            ? "@main ended with status %s after %s instructions"
                .formatted(run.status(), run.instructions())
            : (range == null ? "" : "line " + (range.start().line() + 1) + ": ") + run.problem();
    String output = Card.clip(run.output().stripTrailing(), LONGEST_MESSAGE);
    client.tell(
        run.problem() == null ? MessageType.Info : MessageType.Error,
        output.isEmpty() ? ending : output + "\n" + ending);
    return run;
  }
}
