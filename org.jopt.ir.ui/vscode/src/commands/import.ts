import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, dirname, extname, join, sep } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { unsavedDocument } from "../documents";
import { launch } from "../server/launcher";
import { tell } from "../tell";
import { messageOf, withoutLinks } from "../text";

const FORMATS = ["bril", "json", "ll", "class", "jar"];

/** The command ends with this note where the option would help. */
const MAY_KEEP_GOING = /^jopt: note: with --keep-going/m;
const IMPORT_THE_REST = "Import the Rest";

/** Translates a file to NAME.jir beside it with `jopt import`, and opens the result. */
export async function importFile(
  jar: string,
  log: vscode.LogOutputChannel,
  uri?: unknown,
  options: string[] = [],
): Promise<void> {
  const source = uri instanceof vscode.Uri ? uri : await chooseSource();
  const target = source && (await isSaved(source)) ? await chooseTarget(source.fsPath) : undefined;
  if (!source || target === undefined) {
    return;
  }
  const title = withoutLinks(`Importing ${basename(source.fsPath)}`);
  const outcome = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title, cancellable: true },
    (_, token) => translate(jar, [...options, source.fsPath, "-o", target], token),
  );
  if (outcome?.succeeded) {
    await vscode.commands.executeCommand("vscode.open", vscode.Uri.file(target), {
      preview: false,
    });
  }
  if (!outcome?.messages) {
    return;
  }
  log.info(outcome.messages);
  const choice = await (outcome.succeeded ? tell.warning : tell.error)(
    summary(outcome.messages.replaceAll(dirname(source.fsPath) + sep, "")),
    ...(MAY_KEEP_GOING.test(outcome.messages) ? [IMPORT_THE_REST] : []),
    "Show All",
  );
  if (choice === IMPORT_THE_REST) {
    await importFile(jar, log, source, ["--keep-going"]);
  } else if (choice) {
    log.show();
  }
}

function summary(messages: string): string {
  const lines = messages.split(/\r?\n/);
  const [first, ...others] = lines.filter((line) => /^\S.*\b(error|warning): /.test(line));
  return (first ?? lines[0] ?? "") + (others.length > 0 ? ` (and ${others.length} more)` : "");
}

/** Gives nothing if the user cancels. */
async function translate(jar: string, importArguments: string[], token: vscode.CancellationToken) {
  const abort = new AbortController();
  token.onCancellationRequested(() => abort.abort());
  const { command, args, options } = await launch(jar, "import", ...importArguments);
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

async function isSaved(source: vscode.Uri): Promise<boolean> {
  const unsaved = unsavedDocument(source.fsPath);
  if (!unsaved) {
    return true;
  }
  const question = `${basename(source.fsPath)} has unsaved changes.`;
  const choice = await tell.question(question, "Save and Import");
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
  const choice = await tell.question(question, ...choices);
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
