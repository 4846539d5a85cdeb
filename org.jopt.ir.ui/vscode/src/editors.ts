import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import type { AboutFunction } from "./protocol";
import { isSource } from "./server/server";

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

/** Focuses a document where it is already open, rather than opening it a second time. */
export function focus(uri: vscode.Uri, cursor?: vscode.Position): Thenable<vscode.TextEditor> {
  const isWanted = (other: vscode.Uri) => other.toString() === uri.toString();
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const viewColumn =
    editors.find((editor) => editor && isWanted(editor.document.uri))?.viewColumn ??
    allTabs().find(({ input }) => input instanceof vscode.TabInputText && isWanted(input.uri))
      ?.group.viewColumn ??
    vscode.ViewColumn.One;
  return vscode.window.showTextDocument(uri, {
    viewColumn,
    selection: cursor && new vscode.Range(cursor, cursor),
  });
}

/**
 * The editor that a command is about. A menu passes a Uri, a lens a string and perhaps the line of
 * its function, and the palette nothing.
 */
export async function sourceEditor(uri?: unknown, line?: unknown): Promise<vscode.TextEditor> {
  const named = typeof uri === "string" ? vscode.Uri.parse(uri) : uri;
  const cursor = typeof line === "number" ? new vscode.Position(line, 0) : undefined;
  const editor =
    named instanceof vscode.Uri ? await focus(named, cursor) : vscode.window.activeTextEditor;
  if (!editor || !isSource(editor.document)) {
    throw new Error("Open a .jir file first.");
  }
  return editor;
}

/** An answer that a command can go on with. */
export function usable<Answer extends AboutFunction>(answer: Answer | undefined): Answer {
  if (!answer) {
    throw new Error("This file has no function.");
  }
  if (answer.problem !== undefined) {
    throw new Error(`Cannot optimize: ${answer.problem}`);
  }
  return answer;
}
