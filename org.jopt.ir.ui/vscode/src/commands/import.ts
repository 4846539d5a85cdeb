import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, dirname, extname, join, sep } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { launch } from "../server/launcher";
import { tell } from "../tell";
import { messageOf, withoutLinks } from "../text";

const FORMATS = ["bril", "json", "ll", "class", "jar"];

/** Translates a file to NAME.jir beside it with `jopt import`, and opens the result. */
export async function importFile(
  jar: string,
  log: vscode.LogOutputChannel,
  uri?: unknown,
): Promise<void> {
  const source = uri instanceof vscode.Uri ? uri : await chooseSource();
  const target = source && (await isSaved(source)) ? await chooseTarget(source.fsPath) : undefined;
  if (!source || target === undefined) {
    return;
  }
  const title = withoutLinks(`Importing ${basename(source.fsPath)}`);
  const outcome = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title, cancellable: true },
    (_, token) => translate(jar, source.fsPath, target, token),
  );
  if (outcome?.messages) {
    log.info(outcome.messages);
    const lines = outcome.messages.replaceAll(dirname(source.fsPath) + sep, "").split(/\r?\n/);
    const summary = lines.find((line) => /\b(error|warning): /.test(line)) ?? lines[0] ?? "";
    void (outcome.succeeded ? tell.warning : tell.error)(summary, "Show All").then((choice) => {
      if (choice) {
        log.show();
      }
    });
  }
  if (outcome?.succeeded) {
    await vscode.commands.executeCommand("vscode.open", vscode.Uri.file(target), {
      preview: false,
    });
  }
}

/** Gives nothing if the user cancels. */
async function translate(
  jar: string,
  source: string,
  target: string,
  token: vscode.CancellationToken,
) {
  const abort = new AbortController();
  token.onCancellationRequested(() => abort.abort());
  const { command, args, options } = await launch(jar, "import", source, "-o", target);
  try {
    const { stderr } = await promisify(execFile)(command, args, {
      ...options,
      signal: abort.signal,
      maxBuffer: Infinity,
    });
    return { succeeded: true, messages: stderr };
  } catch (failure) {
    const messages = (failure as { stderr?: string }).stderr || messageOf(failure);
    return abort.signal.aborted ? undefined : { succeeded: false, messages };
  }
}

async function chooseSource(): Promise<vscode.Uri | undefined> {
  // A class file has a tab but no text editor.
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input as
    { uri?: vscode.Uri } | undefined;
  if (
    input?.uri?.scheme === "file" &&
    FORMATS.includes(extname(input.uri.path).slice(1).toLowerCase())
  ) {
    return input.uri;
  }
  const filters = { "Bril, LLVM IR or JVM bytecode": FORMATS };
  return (
    await vscode.window.showOpenDialog({ title: "Import to .jir", openLabel: "Import", filters })
  )?.[0];
}

function unsavedDocument(path: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(({ uri, isDirty }) => isDirty && uri.fsPath === path);
}

async function isSaved(source: vscode.Uri): Promise<boolean> {
  const unsaved = unsavedDocument(source.fsPath);
  if (!unsaved) {
    return true;
  }
  const question = `${basename(source.fsPath)} has unsaved changes.`;
  const choice = await vscode.window.showWarningMessage(
    withoutLinks(question),
    { modal: true },
    "Save and Import",
  );
  return choice !== undefined && unsaved.save();
}

async function chooseTarget(source: string): Promise<string | undefined> {
  const target = join(dirname(source), `${basename(source, extname(source))}.jir`);
  if (!existsSync(target)) {
    return target;
  }
  // Unsaved changes would hide the new text, and later be saved over it.
  const choices = unsavedDocument(target) ? ["Save As..."] : ["Replace", "Save As..."];
  const question = `${basename(target)} already exists${choices.length > 1 ? "" : ", and has unsaved changes"}.`;
  const choice = await vscode.window.showWarningMessage(
    withoutLinks(question),
    { modal: true },
    ...choices,
  );
  if (choice === "Save As...") {
    return (
      await vscode.window.showSaveDialog({
        defaultUri: vscode.Uri.file(target),
        filters: { "jopt IR": ["jir"] },
      })
    )?.fsPath;
  }
  return choice && target;
}
