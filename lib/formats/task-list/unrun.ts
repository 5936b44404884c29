// What looks like open work and goes to no worker. Its author must hear of it before approving.
import { listed } from "../../text/list";
import type { Findings } from "../findings";
import { boxesOf, isHeading } from "./checklist";
import { TASK_HEADING } from "./headed";
import { plain, type Outline } from "./outline";
import type { Task } from "./task";

const OPEN_BOX = /^(?:[\s>#*+_\d.)•-]{0,80}|\|.{0,400}\|\s?|\S{1,10}\s*- )\\?\[\s\\?\]|^\s*[-*+] ☐/;
const STRUCK_OUT = /^[^[\n]*\[.?\] +(?:T?\d[\w.]* +)?~~.+~~/;

export function warnOfUnrun(outline: Outline, tasks: Task[], findings: Findings): void {
  const warn = (lines: number[], what: string, remedy: string): void => {
    if (lines[0]) findings.warn("NOT-RUN", { line: lines[0] }, `${what}: ${where(lines)}.`, remedy);
  };
  const linesOf = (some: Task[]): Set<number> =>
    linesIn(
      some.map(({ line, text }) => ({ line: line!, end: line! + text.split("\n").length - 1 })),
    );
  const [inTask, inBrief] = [linesOf(tasks), linesOf(tasks.filter(({ done }) => !done))];
  const steps = new Set(tasks.flatMap(({ boxes }) => boxes));
  const open = new Set(tasks.flatMap(({ line, done }) => (done ? [] : line)));
  const starts = new Set(tasks.map(({ line }) => line));

  const heads = new Set<number>();
  const idle: number[] = [];
  for (const box of boxesOf(outline).filter(isHeading)) {
    const under = [...linesIn([box.item])];
    if (inTask.has(box.item.line) || !under.some((line) => starts.has(line))) continue;
    heads.add(box.item.line);
    if (!box.item.box?.ticked && !under.some((line) => open.has(line))) idle.push(box.item.line);
  }
  warn(
    idle,
    "Nothing runs for an open box whose numbered tasks are all done",
    "Tick it, or add a numbered task for what is left.",
  );

  const isClosed = ({ line, end }: Outline["fences"][number]): boolean =>
    end > line && /^[\s>]*(```|~~~)/.test(outline.lines[end - 1] ?? "");
  const quoted = linesIn([...outline.fences.filter(isClosed), ...outline.comments]);
  const isStray = (text: string, line: number): boolean =>
    ![inBrief, steps, heads, quoted].some((lines) => lines.has(line)) && OPEN_BOX.test(text);
  warn(
    outline.lines.flatMap((text, at) => (isStray(text, at + 1) ? at + 1 : [])),
    "Nothing runs for an open box that is part of no task",
    "If it is work to do, write it like the other tasks, outside any code block.",
  );

  warn(
    hiddenHeadings(outline, tasks),
    "The next task's heading stands inside a code fence, so it is not read as a task",
    "Close the fence above it. One that holds another fence needs more backticks.",
  );
}

/** Its box is open, so it runs. The review shows its title without the line through it. */
export function warnOfStruckOut(tasks: Task[], findings: Findings): void {
  const struck = tasks.filter(({ done, text }) => !done && STRUCK_OUT.test(text.slice(0, 1_000)));
  const lines = struck.map(({ line }) => line!);
  if (!lines[0]) return;
  const message = `A task that is struck out runs while its box is open: ${where(lines)}.`;
  findings.warn("STRUCK-OUT", { line: lines[0] }, message, "Tick it or delete it to leave it out.");
}

function where(lines: number[]): string {
  return `${lines.length > 1 ? "lines" : "line"} ${listed(lines.map(String), 10)}`;
}

function linesIn(spans: { line: number; end: number }[]): Set<number> {
  const lines = new Set<number>();
  for (const { line, end } of spans) for (let at = line; at <= end; at += 1) lines.add(at);
  return lines;
}

/** A quoted plan counts from 1 again. A heading that fills a gap in the numbers is this plan's. */
function hiddenHeadings({ fences, lines }: Outline, tasks: Task[]): number[] {
  const ids = new Set(tasks.map(({ id }) => id));
  const idAt = new Map(tasks.map(({ line, id }) => [line, id]));
  const fenced = linesIn(fences);
  let last = NaN;
  return lines.flatMap((text, at) => {
    if (!text.startsWith("#")) return [];
    if (idAt.has(at + 1)) last = Number(idAt.get(at + 1));
    const id = TASK_HEADING.exec(plain(text.slice(0, 200).replace(/^#+/, "")))?.[1] ?? "";
    if (!fenced.has(at + 1) || Number(id) !== last + 1 || ids.has(id)) return [];
    last += 1;
    return at + 1;
  });
}
