package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jopt.tests.support.Jopt;
import org.junit.jupiter.api.Test;

class LifecycleTest {
  private static void assertFails(CompletableFuture<?> answer, ResponseErrorCode code) {
    assertThat(Editor.failure(answer).getCode()).isEqualTo(code.getValue());
  }

  private static CompletableFuture<?> search(Editor editor) {
    return editor.server.getWorkspaceService().symbol(new WorkspaceSymbolParams(""));
  }

  @Test
  void theServerEndsWithTheProcessThatItWasToldOf() throws IOException {
    try (Editor editor = new Editor();
        Editor parent = new Editor(Editor.plain())) {
      InitializeParams params = new InitializeParams();
      params.setCapabilities(Editor.plain());
      params.setProcessId((int) parent.process.pid());
      Editor.await(editor.server.initialize(params));
      Editor.await(search(editor));
      Editor.await(parent.process.destroyForcibly().onExit());
      assertThat(Editor.await(editor.process.onExit()).exitValue()).isEqualTo(1);
    }
  }

  @Test
  void theServerEndsWithTheProcessOnItsCommandLine() throws IOException {
    Process parent = Jopt.process("lsp").start();
    try (Editor editor = new Editor(Jopt.process("lsp", "--clientProcessId=" + parent.pid()))) {
      assertFails(search(editor), ResponseErrorCode.ServerNotInitialized);
      Editor.await(parent.destroyForcibly().onExit());
      assertThat(Editor.await(editor.process.onExit()).exitValue()).isEqualTo(1);
    } finally {
      parent.destroyForcibly();
    }
  }

  @Test
  void messagesCountOnlyBetweenInitializeAndShutdown() throws IOException {
    try (Editor editor = new Editor()) {
      editor.open(Samples.LOOP);
      assertFails(search(editor), ResponseErrorCode.ServerNotInitialized);
      InitializeParams params = new InitializeParams();
      params.setCapabilities(Editor.plain());
      Editor.await(editor.server.initialize(params));
      assertFails(editor.server.initialize(params), ResponseErrorCode.InvalidRequest);
      assertThat(
              Editor.await(
                      editor.server.getWorkspaceService().symbol(new WorkspaceSymbolParams("")))
                  .get())
          .asInstanceOf(InstanceOfAssertFactories.LIST)
          .isEmpty();
      Editor.await(editor.server.shutdown());
      assertFails(search(editor), ResponseErrorCode.InvalidRequest);
      editor.server.exit();
      assertThat(Editor.await(editor.process.onExit()).exitValue()).isZero();
    }
  }
}
