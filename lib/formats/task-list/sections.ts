import { plain, type Heading, type Outline } from "./outline";
import type { Task } from "./task";

const LONGEST_NAME = 32;
const PHASE = /^\P{L}*?(?:(?!task|step)\p{L}+ [A-Z]?\d|phase\b|\d+[.):] )/iu;

export interface Place {
  section: Task["section"];
  /** The line of the nearest heading above, of any level. */
  under: number;
}

/** Where each of `lines` stands. Sections are the highest headings that part the lines at all. */
export function placesOf({ headings }: Pick<Outline, "headings">, lines: number[]): Place[] {
  const above = (level: number): (Heading | undefined)[] => {
    const high = headings.filter((heading) => heading.level <= level);
    let next = 0;
    return lines.map((line) => {
      while ((high[next]?.line ?? Infinity) < line) next += 1;
      return high[next - 1];
    });
  };
  const levels = [1, 2, 3, 4, 5, 6].map(above);
  const parting = levels.findIndex((found) => new Set(found).size > 1);
  return lines.map((_, index) => {
    // "## Tasks" beside "## Checklist" must not swallow the phases under it.
    const around = parting < 0 ? [] : levels.slice(parting).map((found) => found[index]);
    const heading =
      around.find((one) => PHASE.test(plain(one?.text.slice(0, 80) ?? ""))) ?? around[0];
    return {
      section: { key: String(heading?.line), name: heading ? nameFor(heading.text) : "tasks" },
      under: levels.at(-1)?.[index]?.line ?? 0,
    };
  });
}

/** "Phase 3: User Story 1" is `phase-3`, and "2. Storage layer" is `2-storage-layer`. */
export function nameFor(title: string): string {
  const text = plain(title.slice(0, 200));
  const label = /^\P{L}*\p{L}+ \d+[a-z]?(\.\d+)*(?=$|[\s:.])/iu.exec(text)?.[0] ?? text;
  const words = label.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const name = [...words.join("-")].slice(0, LONGEST_NAME + 1).join("");
  const isCut = name !== words.join("-");
  return (isCut ? name.replace(/-[^-]*$/, "") : name) || "tasks";
}
