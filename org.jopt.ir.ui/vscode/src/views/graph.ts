import * as vscode from "vscode";
import { focus, toRange } from "../documents";
import type { Graph } from "../protocol";
import type { Server } from "../server/server";
import type { Cursor, Place, View } from "./cursor";
import { graphPage } from "./graphPage";
import type { FromPage, GraphKind, ToPage } from "./messages";

const VIEW_TYPE = "jopt.graph";

/** The panel with the graph of the function at the cursor. The drawing is done in webview/. */
export class GraphView implements View, vscode.WebviewPanelSerializer, vscode.Disposable {
  private readonly registration = vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, this);
  private panel?: vscode.WebviewPanel;
  private pageIsReady = false;
  private kind: GraphKind = "flow";
  private shown?: { place: Place; graph: Graph; kind: GraphKind };

  constructor(
    private readonly server: Server,
    private readonly cursor: Cursor,
    private readonly resources: vscode.Uri,
  ) {
    cursor.lead(this);
  }

  get isVisible(): boolean {
    return this.pageIsReady && (this.panel?.visible ?? false);
  }

  open(): void {
    if (this.panel) {
      const isOverSource = this.panel.viewColumn === vscode.window.activeTextEditor?.viewColumn;
      this.panel.reveal(isOverSource ? vscode.ViewColumn.Beside : undefined, true);
      return;
    }
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    this.fill(
      vscode.window.createWebviewPanel(VIEW_TYPE, "Graph", beside, {
        retainContextWhenHidden: true,
      }),
    );
  }

  /** VS Code brings the panel back with the window, but only once its tab is shown. */
  deserializeWebviewPanel(panel: vscode.WebviewPanel): Promise<void> {
    this.panel?.dispose();
    this.fill(panel);
    return Promise.resolve();
  }

  private fill(panel: vscode.WebviewPanel): void {
    panel.webview.options = { enableScripts: true, localResourceRoots: [this.resources] };
    this.panel = panel;
    const address = (file: string) =>
      panel.webview.asWebviewUri(vscode.Uri.joinPath(this.resources, file)).toString();
    panel.webview.html = graphPage(address("graph.js"), address("graph.css"));
    panel.webview.onDidReceiveMessage((message: FromPage) => this.receive(message));
    panel.onDidChangeViewState(this.cursor.update);
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.pageIsReady = false;
    });
  }

  async follow(place: Place): Promise<void> {
    const { kind, shown } = this;
    if (place.revision !== shown?.place.revision || kind !== shown.kind) {
      const more = kind === "dominators" ? { kind } : {};
      const graph = await this.server.about("jopt/graph", place.document, place.position, more);
      if (!graph) {
        return;
      }
      this.shown = { place, graph, kind };
      this.post({ type: "graph", graph, kind, subject: `${kind} ${place.subject}` });
    }
    this.post({ type: "focus", block: place.focus.block, variable: place.focus.variable });
  }

  clear(note: string): void {
    this.shown = undefined;
    this.post({ type: "note", text: note });
  }

  private post(message: ToPage): void {
    void this.panel?.webview.postMessage(message);
  }

  private receive(message: FromPage): void {
    switch (message.type) {
      case "ready":
        this.pageIsReady = true;
        this.shown = undefined;
        break;
      case "kind":
        this.kind = message.kind;
        break;
      case "reveal":
        this.reveal(message.block);
        break;
    }
    this.cursor.update();
  }

  private reveal(block: string): void {
    const node = this.shown?.graph.nodes.find(({ label }) => label === block);
    if (node && this.shown) {
      void focus(this.shown.place.document.uri, toRange(node.range).start);
    }
  }

  dispose(): void {
    this.registration.dispose();
  }
}
