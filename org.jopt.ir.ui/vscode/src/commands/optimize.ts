import * as vscode from "vscode";
import { TextDocument } from "vscode-languageserver-textdocument";
import { focus, toRange, usable } from "../editors";
import type { Optimization } from "../protocol";
import type { Server } from "../server/server";
import { tell } from "../tell";
import { Comparison } from "../views/comparison";

interface Proposal extends Optimization {
  document: vscode.TextDocument;
}

/** Applies -O to the function at the cursor, at once or after a preview. */
export class Optimizer implements vscode.Disposable {
  private readonly comparison = new Comparison("jopt-preview");
  private previewed?: Proposal;

  constructor(private readonly server: Server) {}

  async optimize(editor: vscode.TextEditor): Promise<void> {
    const proposal = await this.propose(editor);
    if (proposal) {
      await apply(proposal);
    }
  }

  async preview(editor: vscode.TextEditor): Promise<void> {
    const proposal = await this.propose(editor);
    if (proposal) {
      requireCurrent(proposal);
      this.previewed = proposal;
      const before = editor.document.getText();
      const after = TextDocument.applyEdits(
        TextDocument.create("", "jir", 0, before),
        proposal.edits,
      );
      await this.comparison.show(`${proposal.function}: optimized (preview)`, before, after);
    }
  }

  async applyPreview(): Promise<void> {
    if (this.previewed) {
      await apply(this.previewed);
      await this.comparison.close();
      await focus(this.previewed.document.uri);
      this.previewed = undefined;
    }
  }

  private async propose({ document, selection }: vscode.TextEditor): Promise<Proposal | undefined> {
    const optimization = usable(
      await this.server.about("jopt/optimize", document, selection.active),
    );
    if (optimization.edits.length === 0) {
      void tell.information(`No pass changes ${optimization.function}.`);
      return undefined;
    }
    return { ...optimization, document };
  }

  dispose(): void {
    this.comparison.dispose();
  }
}

function requireCurrent({ document, version, function: name }: Proposal): void {
  if (document.isClosed || document.version !== version) {
    throw new Error(`The file has changed or been closed since. Optimize ${name} again.`);
  }
}

/** One workspace edit is one step of undo. */
async function apply(proposal: Proposal): Promise<void> {
  requireCurrent(proposal);
  const edit = new vscode.WorkspaceEdit();
  for (const { range, newText } of proposal.edits) {
    edit.replace(proposal.document.uri, toRange(range), newText);
  }
  if (!(await vscode.workspace.applyEdit(edit))) {
    throw new Error(`VS Code did not accept the edit of ${proposal.function}.`);
  }
  tell.status(`Optimized ${proposal.function}`);
}
