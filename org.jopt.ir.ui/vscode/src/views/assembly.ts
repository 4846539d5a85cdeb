import * as vscode from "vscode";
import type { Server } from "../server/server";
import type { Cursor, Place, View } from "./cursor";
import { Listing } from "./listing";

const URI = vscode.Uri.from({ scheme: "jopt-assembly", path: "/jopt-assembly/Assembly" });

const wholeLine = (line: number) => new vscode.Range(line, 0, line, 0);
const isAssembly = (document: vscode.TextDocument) => document.uri.scheme === URI.scheme;

/** The assembly of the function at the cursor, as a read-only editor beside the source. */
export class AssemblyView implements View, vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly matching = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("jopt.matchingLine"),
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.rangeHighlightForeground"),
  });
  private readonly outdated = vscode.window.createTextEditorDecorationType({ opacity: "0.45" });
  private readonly subscriptions: { dispose(): void }[];
  private listing = Listing.note("Waiting for the jopt server.");
  private shown?: Place;

  constructor(
    private readonly server: Server,
    private readonly cursor: Cursor,
  ) {
    cursor.lead(this);
    this.subscriptions = [
      this.matching,
      this.outdated,
      vscode.workspace.registerTextDocumentContentProvider(URI.scheme, this),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) =>
        this.onActivity(textEditor.document),
      ),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.onActivity(document)),
      vscode.window.onDidChangeActiveTextEditor(() => this.highlight()),
      vscode.window.onDidChangeVisibleTextEditors(() => {
        this.highlight();
        cursor.update();
      }),
    ];
  }

  private get editor(): vscode.TextEditor | undefined {
    return vscode.window.visibleTextEditors.find(({ document }) => isAssembly(document));
  }

  get isVisible(): boolean {
    return this.editor !== undefined;
  }

  async open(): Promise<void> {
    await vscode.window.showTextDocument(URI, {
      viewColumn: this.editor?.viewColumn ?? vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
    this.cursor.update();
  }

  provideTextDocumentContent(): string {
    return this.listing.text;
  }

  async follow(place: Place): Promise<void> {
    if (place.revision === this.shown?.revision) {
      return;
    }
    const assembly = await this.server.about("jopt/assembly", place.document, place.position);
    if (assembly) {
      const earlier = place.subject === this.shown?.subject ? this.listing : undefined;
      this.show(Listing.of(assembly, earlier), place);
    }
  }

  clear(note: string): void {
    this.show(Listing.note(note), undefined);
  }

  private show(listing: Listing, place: Place | undefined): void {
    this.listing = listing;
    this.shown = place;
    this.changed.fire(URI);
    this.highlight();
  }

  private onActivity(document: vscode.TextDocument): void {
    if (isAssembly(document) || document === this.shown?.document) {
      this.highlight();
    }
  }

  /** Marks the lines that match the selection on both sides, and scrolls the side without the focus. */
  private highlight(): void {
    const { activeTextEditor: active, visibleTextEditors: visible } = vscode.window;
    visible.forEach((editor) => editor.setDecorations(this.matching, []));
    const assembly = this.editor;
    if (!assembly) {
      return;
    }
    const { firstOutdatedLine } = this.listing;
    const outdated =
      firstOutdatedLine === undefined
        ? []
        : [new vscode.Range(firstOutdatedLine, 0, assembly.document.lineCount, 0)];
    assembly.setDecorations(this.outdated, outdated);

    const source = [active, ...visible].find((editor) => editor?.document === this.shown?.document);
    if (!source || source.document.version !== this.shown?.focus.version) {
      return;
    }
    const leader = active === assembly ? assembly : source;
    const { start, end } = leader.selection;
    const last = end.character === 0 ? Math.max(start.line, end.line - 1) : end.line;
    const sources =
      leader === assembly
        ? this.listing.sourcesOf(start.line, last)
        : this.listing.sourcesWithin(start.line, last);
    this.mark(source, sources, leader);
    this.mark(assembly, this.listing.madeFrom(sources), leader);
  }

  private mark(editor: vscode.TextEditor, lines: number[], leader: vscode.TextEditor): void {
    const ranges = lines.map(wholeLine);
    editor.setDecorations(this.matching, ranges);
    if (editor !== leader && ranges[0]) {
      editor.revealRange(ranges[0], vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }
}
