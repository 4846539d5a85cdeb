import * as vscode from "vscode";
import { focus, identity } from "../documents";
import { withLineLinks } from "../text";

const REVEAL = "jopt.revealLine";

/** VS Code drops links to untitled documents from hovers, but lets through a command that it is told to trust. */
export function mendLinks(content: unknown, document: vscode.TextDocument): void {
  if (document.isUntitled && content instanceof vscode.MarkdownString) {
    content.value = withLineLinks(
      content.value,
      (line) =>
        `command:${REVEAL}?${encodeURIComponent(JSON.stringify([identity(document), line]))}`,
    );
    content.isTrusted = { enabledCommands: [REVEAL] };
  }
}

export function followLinks(): vscode.Disposable {
  return vscode.commands.registerCommand(REVEAL, async (id: number, line: number) => {
    const document = vscode.workspace.textDocuments.find((each) => identity(each) === id);
    if (document) {
      await focus(document.uri, new vscode.Position(line - 1, 0));
    }
  });
}
