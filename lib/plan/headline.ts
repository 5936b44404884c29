import type { PlanNode } from "./plan";

const MAX_LENGTH = 68;

/** Headings that every brief has, and that say nothing about this one. */
const BOILERPLATE =
  /^(what to (implement|do|build|change)|role|task|goal|overview|context|summary|objective|background|your (task|role|mission))\W*$/i;

/** One line of plain text that says what a node does, taken from its task. */
export function headline({ task, id }: Pick<PlanNode, "task" | "id">): string {
  const lines = task.slice(0, 2_000).split(/\n\s*\n|\n(?=\s*#)|(?<=^\s*#.*)\n/m);
  for (const line of lines) {
    const text = line
      // Stars beside a slash are a glob's.
      .replace(/^([\s#>-]|\*(?=\s))+|(?<!\/)\*\*(?!\/)|`/g, "")
      .replace(/\s+/g, " ")
      .replace(/^(wave \d+ )?agent \S+?( \(.*?\))?\s*([:—–-]+\s+|$)|^(role|task|goal):\s*/i, "")
      .trim();
    if (text === "" || text === id || BOILERPLATE.test(text)) continue;
    const sentence = text.split(/(?<=[.!?])\s/)[0]?.replace(/[.:]$/, "") ?? text;
    return sentence.length > MAX_LENGTH
      ? `${sentence.slice(0, MAX_LENGTH - 1).trimEnd()}…`
      : sentence;
  }
  return "";
}
