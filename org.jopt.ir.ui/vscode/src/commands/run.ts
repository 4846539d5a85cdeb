import { basename } from "node:path";
import { join, split } from "shlex";
import * as vscode from "vscode";
import { focus, toRange } from "../editors";
import type { Run } from "../protocol";
import type { Server } from "../server/server";
import { tell } from "../tell";
import { counted, messageOf, withoutLinks } from "../text";

const QUIET_MILLISECONDS = 500;

/** Interprets @main and shows its output. */
export class Runner implements vscode.Disposable {
  private readonly output = vscode.window.createOutputChannel("jopt Run", "plaintext");
  private readonly lastArguments = new WeakMap<vscode.TextDocument, string>();

  constructor(private readonly server: Server) {}

  /** Asks for arguments if @main cannot start without them. */
  async run(document: vscode.TextDocument, args: string[]): Promise<void> {
    const run = await this.interpret(document, args);
    if (run && args.length === 0 && lacksArguments(run)) {
      await this.askAndRun(document, run.parameters);
    } else {
      this.report(document, args, run);
    }
  }

  async askAndRun(document: vscode.TextDocument, parameters?: string[]): Promise<void> {
    const typed = await vscode.window.showInputBox({
      title: `Run ${basename(document.fileName)}`,
      prompt: withoutLinks(
        `Arguments of @main${parameters ? `(${parameters.join(", ")})` : ""}, separated by spaces`,
      ),
      value: this.lastArguments.get(document),
      validateInput: faultIn,
    });
    if (typed !== undefined) {
      this.lastArguments.set(document, typed);
      const args = split(typed);
      this.report(document, args, await this.interpret(document, args));
    }
  }

  /** Gives nothing if the user cancels. A quick run shows no progress. */
  private async interpret(document: vscode.TextDocument, args: string[]): Promise<Run | undefined> {
    const cancellation = new vscode.CancellationTokenSource();
    const running = this.server.run(document, args, cancellation.token);
    const slow = setTimeout(() => {
      const title = withoutLinks(`Running ${basename(document.fileName)}`);
      const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
      void vscode.window.withProgress(options, (_, token) => {
        token.onCancellationRequested(() => cancellation.cancel());
        return running.catch(() => undefined);
      });
    }, QUIET_MILLISECONDS);
    try {
      return await running;
    } catch (failure) {
      if (cancellation.token.isCancellationRequested) {
        return undefined;
      }
      throw failure;
    } finally {
      clearTimeout(slow);
      cancellation.dispose();
    }
  }

  private report(document: vscode.TextDocument, args: string[], run: Run | undefined): void {
    const file = basename(document.fileName);
    const printed = (run?.output ?? "").replace(/(?<=[^\n])$/, "\n");
    this.output.replace(`[Running ${join([file, ...args])}]\n${printed}[${ending(run)}]\n`);
    this.output.show(true);
    if (run?.problem !== undefined && run.range) {
      const { start } = toRange(run.range);
      void tell
        .error(`${file}:${start.line + 1}: ${run.problem}`, "Go to Line")
        .then((choice) => (choice ? focus(document.uri, start) : undefined));
    }
  }

  dispose(): void {
    this.output.dispose();
  }
}

function lacksArguments({ problem, range, instructions, parameters }: Run): boolean {
  return problem !== undefined && !range && instructions === 0 && parameters.length > 0;
}

function faultIn(typed: string): string | undefined {
  try {
    split(typed);
    return undefined;
  } catch (unbalanced) {
    return messageOf(unbalanced);
  }
}

function ending(run: Run | undefined): string {
  if (!run) {
    return "Cancelled";
  }
  const work = `after ${counted(run.instructions, "instruction")}`;
  if (run.problem === undefined) {
    return `Exited with status ${run.status} ${work}`;
  }
  const where = run.range ? ` at line ${run.range.start.line + 1}` : "";
  return `Stopped${where}${run.instructions > 0 ? ` ${work}` : ""}: ${run.problem}`;
}
