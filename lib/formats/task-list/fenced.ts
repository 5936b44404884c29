// A plan that was pasted from a chat stands in a fence, often with a sentence before and after.
import { readHeaded } from "./headed";
import { outlineOf, type Outline } from "./outline";

const MOST_FENCES = 20;

/** What each fence holds, on the lines where it stands, so that findings name the right ones. */
export function fencedTexts({ fences, lines }: Outline): string[] {
  let reached = 0;
  return fences.slice(0, MOST_FENCES).flatMap(({ line }) => {
    if (line <= reached) return [];
    // Markdown would end it at a fence that a brief inside the plan holds, though that is indented.
    const mark = /^\s*(`+|~+)/.exec(lines[line - 1] ?? "")?.[0];
    const end = lines.findIndex((text, index) => index >= line && text.trimEnd() === mark);
    reached = end < 0 ? lines.length + 1 : end + 1;
    return `${"\n".repeat(line)}${lines.slice(line, reached - 1).join("\n")}\n`;
  });
}

export function hasTasks(outline: Outline): boolean {
  return outline.items.some(({ box }) => box) || readHeaded(outline) !== null;
}

/** The outline that holds the tasks: the text's own, or that of the one fence that it comes down to. */
export function listOutline(text: string): Outline {
  const outline = outlineOf(text);
  // A document with headings of its own only quotes a list.
  if (hasTasks(outline) || outline.fences.length !== 1 || outline.headings.length > 0)
    return outline;
  const [inner = ""] = fencedTexts(outline);
  const fenced = outlineOf(inner);
  return hasTasks(fenced) ? fenced : outline;
}
