import * as vscode from "vscode";
import { importFile } from "./commands/import";
import { Optimizer } from "./commands/optimize";
import { Runner } from "./commands/run";
import { sourceEditor } from "./editors";
import { NoJava } from "./server/java";
import { Server } from "./server/server";
import { tell } from "./tell";
import { messageOf } from "./text";
import { AssemblyView } from "./views/assembly";
import { Cursor } from "./views/cursor";
import { GraphView } from "./views/graph";
import { PassView } from "./views/passes";

type Command = (...args: unknown[]) => unknown;

const HINTS_HIDDEN = "registerStateHidden";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const jar = context.asAbsolutePath("jopt.jar");
  const showsHints = () => !context.globalState.get<boolean>(HINTS_HIDDEN);
  const server = new Server(jar, showsHints);
  running = server;
  const commands: Record<string, Command> = {
    ...functionCommands(context, server),
    import: (uri) => importFile(jar, server.log, uri),
    restart: () => server.restart(),
    toggleRegisterState: async () => {
      await context.globalState.update(HINTS_HIDDEN, showsHints());
      server.refreshHints();
      tell.status(`Register state is ${showsHints() ? "shown" : "hidden"}`);
    },
  };
  for (const [name, command] of Object.entries(commands)) {
    context.subscriptions.push(vscode.commands.registerCommand(`jopt.${name}`, reporting(command)));
  }
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("jopt.java")) {
        server.restart().catch(report);
      } else if (change.affectsConfiguration("jopt")) {
        server.sendSettings().catch(report);
      }
    }),
  );
  server.connection().catch(report);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

function functionCommands(
  context: vscode.ExtensionContext,
  server: Server,
): Record<string, Command> {
  const cursor = new Cursor(server);
  const assembly = new AssemblyView(server, cursor);
  const graph = new GraphView(server, cursor, context.extensionUri);
  const passes = new PassView(server);
  const optimizer = new Optimizer(server);
  const runner = new Runner(server);
  context.subscriptions.push(cursor, assembly, graph, passes, optimizer, runner);

  const atCursor =
    (action: (editor: vscode.TextEditor) => unknown): Command =>
    async (uri, line) => {
      const editor = await sourceEditor(uri, line);
      await server.connection();
      await action(editor);
    };
  return {
    run: async (uri, ...args) => {
      const { document } = await sourceEditor(uri);
      // A menu adds an object of its own.
      await runner.run(
        document,
        args.filter((argument) => typeof argument === "string"),
      );
    },
    runWithArguments: atCursor(({ document }) => runner.askAndRun(document)),
    optimize: atCursor((editor) => optimizer.optimize(editor)),
    preview: atCursor((editor) => optimizer.preview(editor)),
    applyPreview: () => optimizer.applyPreview(),
    passes: atCursor((editor) => passes.open(editor)),
    previousPass: () => passes.move(-1),
    nextPass: () => passes.move(1),
    choosePass: () => passes.choose(),
    assembly: atCursor(() => assembly.open()),
    graph: atCursor(() => graph.open()),
    lower: atCursor(({ document }) => server.lower(document)),
  };
}

function reporting(command: Command): Command {
  return async (...args) => {
    try {
      await command(...args);
    } catch (failure) {
      void report(failure);
    }
  };
}

async function report(failure: unknown): Promise<void> {
  const remedies = failure instanceof NoJava ? ["Open Setting", "Try Again"] : [];
  const choice = await tell.error(messageOf(failure), ...remedies);
  if (choice === "Open Setting") {
    await vscode.commands.executeCommand("workbench.action.openSettings", "jopt.java.home");
  } else if (choice === "Try Again") {
    await vscode.commands.executeCommand("jopt.restart");
  }
}
