import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";

/** How long any one condition may take. It is generous, for machines under load. */
export const PATIENCE = Number(process.env.JOPT_PATIENCE ?? 90_000);

export function onPath(program: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
}

/** Why tests that need these programs are skipped, if they are. */
export function lacking(...programs: string[]): string | false {
  const missing = programs.filter((program) => !onPath(program));
  const reason = missing.length > 0 && `not on the path: ${missing.join(", ")}`;
  if (reason && process.env.CI === "true") {
    throw new Error(`With CI=true nothing may be skipped, but these are ${reason}`);
  }
  return reason;
}

/** Repeats a check until it stops throwing. */
export async function eventually<Result>(check: () => Result | Promise<Result>): Promise<Result> {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (failure) {
      if (Date.now() > deadline) {
        throw failure;
      }
      await setTimeout(50);
    }
  }
}
