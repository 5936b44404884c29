// Edits reach a plan that stands in a Markdown fence, and leave what surrounds it as it is.
import { cleanText } from "./source/parse";
import { writtenAs } from "./written-as";

/** The text before the plan, the plan, and the text after it. */
function partsOf(text: string): [string, string, string] {
  let inner: string;
  try {
    inner = writtenAs(cleanText(text)).text;
    if (inner === cleanText(text)) return ["", text, ""];
  } catch {
    return ["", text, ""];
  }
  // A fenced plan comes back on its own lines, with blank ones in place of those before it.
  const [from, to] = [inner.search(/[^\n]/), inner.split("\n").length - 1];
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const join = (start: number, end?: number): string => lines.slice(start, end).join("");
  return [join(0, from), join(from, to), join(to)];
}

export function withoutFence(text: string): string {
  return partsOf(text)[1];
}

export function withinFence(text: string, change: (plan: string) => string): string {
  const [before, plan, after] = partsOf(text);
  const changed = change(plan);
  return before + changed + (after && !/[\r\n]$/.test(changed) ? "\n" : "") + after;
}
