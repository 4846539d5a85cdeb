package org.jopt.ir.ide.lsp;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.WorkDoneProgressCancelParams;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageConsumer;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jopt.ir.ide.files.Product;
import org.jspecify.annotations.Nullable;

/** The life of a connection, and the requests that are about no one document. */
public final class Server implements LanguageServer, WorkspaceService {
  private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();
  private final Client client = new Client();
  private final Documents documents = new Documents(client);
  private final TextRequests textRequests = new TextRequests(client, documents);
  private final Commands commands = new Commands(client, documents);
  private volatile boolean shutDown;

  /** Puts a {@link Lifecycle} before the services. */
  private static final class GuardedLauncher extends LSPLauncher.Builder<LanguageClient> {
    @Override
    protected RemoteEndpoint createRemoteEndpoint(MessageJsonHandler json) {
      RemoteEndpoint remote =
          new RemoteEndpoint(
              new StreamMessageConsumer(output, json),
              new Lifecycle(ServiceEndpoints.toEndpoint(localServices)));
      json.setMethodProvider(remote);
      return remote;
    }
  }

  private Server() {}

  /** Serves until the client says exit or its input ends, and gives the exit status. */
  public static int serve(InputStream in, OutputStream out) {
    Server server = new Server();
    Launcher<LanguageClient> launcher =
        new GuardedLauncher()
            .setLocalServices(List.of(server, new Reports(server.client, server.documents)))
            .setRemoteInterface(LanguageClient.class)
            .setClassLoader(Server.class.getClassLoader())
            .setInput(in)
            .setOutput(out)
            .create();
    server.client.connect(launcher.getRemoteProxy());
    Future<Void> listening = launcher.startListening();
    CompletableFuture.runAsync(() -> server.exitWhenDone(listening));
    return server.exitStatus.join();
  }

  private void exitWhenDone(Future<Void> listening) {
    try {
      listening.get();
      exit();
    } catch (ExecutionException | InterruptedException lost) {
      if (lost.getCause() instanceof OutOfMemoryError) {
        // A message was too large to take in, so the texts can no longer be known.
        client.tell(MessageType.Error, "jopt ran " + Worker.OUT_OF_MEMORY);
      }
      exitStatus.complete(1);
    }
  }

  @Override
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    client.initialize(params);
    // A server in a container cannot see its editor's process, and must not take it for dead.
    Optional.ofNullable(params.getProcessId())
        .flatMap(ProcessHandle::of)
        .ifPresent(editor -> editor.onExit().thenRun(this::exit));
    return CompletableFuture.completedFuture(
        new InitializeResult(
            Capabilities.offeredTo(client), new ServerInfo("jopt", Product.version())));
  }

  @Override
  public void initialized(InitializedParams params) {
    client.reconfigure(null);
  }

  @Override
  public CompletableFuture<@Nullable Object> executeCommand(ExecuteCommandParams params) {
    return commands.execute(params);
  }

  @Override
  public void cancelProgress(WorkDoneProgressCancelParams params) {
    commands.cancel(params.getToken());
  }

  @Override
  public CompletableFuture<
          Either<List<? extends SymbolInformation>, List<? extends WorkspaceSymbol>>>
      symbol(WorkspaceSymbolParams params) {
    return documents.answerFromAll(all -> Either.forRight(Outline.search(all, params.getQuery())));
  }

  /** Answers once the analyser has done all earlier work. Runs and layouts are not waited for. */
  @Override
  public CompletableFuture<Object> shutdown() {
    shutDown = true;
    return documents.whenIdle();
  }

  @Override
  public void exit() {
    exitStatus.complete(shutDown ? 0 : 1);
  }

  @Override
  public TextDocumentService getTextDocumentService() {
    return textRequests;
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return this;
  }

  @Override
  public void setTrace(SetTraceParams params) {
    // There is no trace to send.
  }

  @Override
  public void didChangeConfiguration(DidChangeConfigurationParams params) {
    client.reconfigure(params.getSettings());
  }

  @Override
  public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
    // A document depends on no other file.
  }
}
