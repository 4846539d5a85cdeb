import type { Assembly } from "../protocol";
import { commented } from "../text";

/** The text of the assembly view, and which line of the source each of its lines came from. */
export class Listing {
  private constructor(
    private readonly lines: Assembly["lines"],
    /** The code of the last version without an error. */
    private readonly lastGood: Assembly["lines"],
    readonly firstOutdatedLine?: number,
  ) {}

  static note(text: string): Listing {
    return new Listing(
      commented("#", text).map((line) => ({ text: line })),
      [],
    );
  }

  /** Half-typed lines are errors, so the earlier code stays in sight, though without its links. */
  static of(assembly: Assembly, earlier?: Listing): Listing {
    if (assembly.problem === undefined) {
      return new Listing(assembly.lines, assembly.lines);
    }
    const note = Listing.note(assembly.problem).lines;
    const lastGood = earlier?.lastGood ?? [];
    return new Listing([...note, ...lastGood.map(({ text }) => ({ text }))], lastGood, note.length);
  }

  get text(): string {
    return this.lines.map(({ text }) => `${text}\n`).join("");
  }

  /** The lines of the source that some lines of the listing came from. */
  sourcesOf(first: number, last: number): number[] {
    return [
      ...new Set(this.lines.slice(first, last + 1).flatMap(({ sourceLine }) => sourceLine ?? [])),
    ];
  }

  /** The lines of the listing that came from some lines of the source. */
  madeFrom(sources: number[]): number[] {
    const wanted = new Set<number | undefined>(sources);
    return this.lines.flatMap(({ sourceLine }, index) => (wanted.has(sourceLine) ? [index] : []));
  }

  /** The lines of the source in a range that have any code. */
  sourcesWithin(first: number, last: number): number[] {
    return this.sourcesOf(0, this.lines.length).filter((line) => line >= first && line <= last);
  }
}
