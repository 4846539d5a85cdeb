import type { Workbench } from "./workbench";

/** Tests by name. Each starts with no editor open. */
export type Scenarios = Record<string, (code: Workbench) => Promise<void>>;
