// A GSD phase is a folder. It is read, stored and compared as one text that holds all its files.
import type { Findings } from "../findings";
import { limitNodes } from "../source/limits";
import { frontMatter } from "./gsd-front-matter";
import { FRONT_MATTER, plain } from "./outline";
import type { Task, WrittenList } from "./task";

export const PHASE_FILE = /^(\d+(?:\.\d+)?[a-z]?-\d+[a-z]?)(?:-.*)?-(PLAN|SUMMARY)\.md$/;
const FILE_MARK = /^<!-- Wavegate reads (\S.*\.md) -->\n/m;
const PLAN_KEYS = /^(files_modified|must_haves):/m;

export interface Phase extends WrittenList {
  /** What must be true once each plan is done. */
  truths: Map<string, string[]>;
  /** The plans that have a step for a person. */
  withPerson: string[];
}

/** A summary only has to be there, so its text is left out. */
export function joinPhase(files: { name: string; text: string }[]): string {
  return files
    .toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))
    .map(({ name, text }) => {
      const body = name.endsWith("SUMMARY.md") ? "" : `${text.replace(/^\uFEFF+/, "")}\n`;
      return `<!-- Wavegate reads ${name} -->\n${body}`;
    })
    .join("");
}

export function isWholePhase(text: string): boolean {
  return text.slice(0, 400).search(FILE_MARK) === 0;
}

/** A whole phase, or one plan of it. */
export function isPhase(text: string): boolean {
  return isWholePhase(text) || PLAN_KEYS.test(FRONT_MATTER.exec(text)?.[1] ?? "");
}

export function readPhase(text: string, findings: Findings): Phase {
  const [lone = "", ...parts] = text.split(new RegExp(FILE_MARK, "m"));
  const files = parts.flatMap((name, at) => (at % 2 ? [] : { name, text: parts[at + 1] ?? "" }));
  const idOf = (name: string): string | undefined => PHASE_FILE.exec(name)?.[1];
  const summarised = new Set(
    files.flatMap(({ name }) => (name.endsWith("SUMMARY.md") ? idOf(name) : [])),
  );
  const written = lone
    ? [{ name: "The plan", text: lone }]
    : files.filter(({ name }) => name.endsWith("PLAN.md"));
  limitNodes(written.length);

  const plans = written.map(({ name, text }) => {
    const front = frontMatter(name, text);
    const number = `${parseFloat(front.phase ?? "") || 1}`.padStart(2, "0");
    return { id: idOf(name) ?? `${number}-${(front.plan ?? "1").padStart(2, "0")}`, text, front };
  });
  const byNumber = new Map(plans.map(({ id }) => [numbersIn(id).join(), id]));
  const tasks = plans
    .toSorted((a, b) => (a.front.wave ?? 0) - (b.front.wave ?? 0))
    .map(({ id, text, front }): Task => {
      const dependsOn = front.dependsOn.flatMap((dep) => {
        const found = byNumber.get(planMeant(dep, id));
        if (found) return found;
        const message = `${id} depends on ${dep}, which is not a plan of this phase.`;
        findings.warn(
          "DEPENDS-OUTSIDE",
          {},
          message,
          "Make sure that it is done before you approve.",
        );
        return [];
      });
      return {
        id,
        title: plain(/<objective>\s*([^\n<]{1,300})/.exec(text)?.[1] ?? id),
        line: null,
        done: summarised.has(id),
        files: front.files,
        text: text.trim(),
        section: { key: id, name: id },
        parallel: front.wave === undefined ? undefined : String(front.wave),
        alone: true,
        dependsOn,
        boxes: [],
      };
    });
  return {
    title: plans[0]?.front.phase,
    tasks,
    context: "",
    exactDependencies: true,
    truths: new Map(plans.map(({ id, front }) => [id, front.truths])),
    withPerson: plans.flatMap(({ id, front }) => (front.autonomous ? [] : id)),
  };
}

/** "01-02", "1-2", "01-02-PLAN.md" and "01-auth/02" name one plan. */
function numbersIn(name: string): string[] {
  const numbers = name.match(/(?<![a-z\d])\d+(\.\d+)?[a-z]?(?![a-z\d])/gi) ?? [];
  return numbers.map((number) => number.replace(/\b0+(?=\d)/g, ""));
}

function planMeant(dep: string, own: string): string {
  const numbers = numbersIn(dep);
  if (/^(plan\W*)?\d+[a-z]?(-PLAN(\.md)?)?$/i.test(dep))
    return `${numbersIn(own)[0]},${numbers[0]}`;
  return (/^[\d.]+[a-z]?-\d/.test(dep) ? numbers.slice(0, 2) : numbers.slice(-2)).join();
}
