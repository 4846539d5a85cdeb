// What the extension and the graph's page say to each other.
import type { Graph } from "../protocol";

export type GraphKind = "flow" | "dominators";

export type ToPage =
  | { type: "graph"; graph: Graph; kind: GraphKind; subject: string }
  | { type: "focus"; block?: string; variable?: string }
  | { type: "note"; text: string };

export type FromPage =
  { type: "ready" } | { type: "kind"; kind: GraphKind } | { type: "reveal"; block: string };
