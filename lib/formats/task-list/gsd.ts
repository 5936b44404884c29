// A GSD phase is a folder. It is read, stored and compared as one text that holds all its files.
import * as z from "zod";
import type { Findings } from "../findings";
import { nameSchema } from "../shape";
import { limitNodes, Unreadable } from "../source/limits";
import { parseYaml } from "../source/yaml";
import { FRONT_MATTER, plain } from "./outline";
import type { Task, WrittenList } from "./task";

export const PHASE_FILE = /^(\d+(?:\.\d+)?[a-z]?-\d+[a-z]?)(?:-.*)?-(PLAN|SUMMARY)\.md$/;
const FILE_MARK = /^<!-- Wavegate reads (\S.*\.md) -->\n/m;
const PLAN_KEYS = /^(files_modified|must_haves):/m;

const listOf = <Item extends z.ZodType>(item: Item) =>
  z.union([z.array(item), item.transform((one) => [one])]).nullish();

const frontSchema = z.looseObject({
  phase: nameSchema.nullish(),
  plan: nameSchema.nullish(),
  wave: z.coerce.number().int().nullish(),
  depends_on: listOf(nameSchema),
  files_modified: listOf(z.string()),
  files_deleted: listOf(z.string()),
  autonomous: z.boolean().nullish(),
  must_haves: z
    .looseObject({ truths: z.array(z.unknown()).nullish() })
    .nullish()
    .catch(null),
});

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
  const byNumber = new Map(plans.map(({ id }) => [numbersOf(id), id]));
  const tasks = plans
    .toSorted((a, b) => (a.front.wave ?? 0) - (b.front.wave ?? 0))
    .map(({ id, text, front }): Task => {
      const dependsOn = (front.depends_on ?? []).flatMap((dep) => {
        const phase = id.slice(0, id.indexOf("-"));
        const found = byNumber.get(numbersOf(/^\d+[a-z]?$/.test(dep) ? `${phase}-${dep}` : dep));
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
        files: [...(front.files_modified ?? []), ...(front.files_deleted ?? [])],
        text: text.trim(),
        section: { key: id, name: id },
        parallel: front.wave == null ? undefined : String(front.wave),
        alone: true,
        dependsOn,
        boxes: [],
      };
    });
  const isText = (truth: unknown): truth is string => typeof truth === "string";
  return {
    title: plans[0]?.front.phase ?? undefined,
    tasks,
    context: "",
    exactDependencies: true,
    truths: new Map(
      plans.map(({ id, front }) => [id, (front.must_haves?.truths ?? []).filter(isText)]),
    ),
    withPerson: plans.flatMap(({ id, front }) => (front.autonomous === false ? id : [])),
  };
}

/** "01-02", "1-2" and "01-02-PLAN.md" name one plan. */
function numbersOf(id: string): string {
  return id.replace(/-PLAN(\.md)?$/, "").replace(/\b0+(?=\d)/g, "");
}

function frontMatter(name: string, text: string): z.infer<typeof frontSchema> {
  const matter = FRONT_MATTER.exec(text)?.[1] ?? "";
  // GSD itself reads these keys line by line, so what its agents write elsewhere need not be YAML.
  const blocks = matter
    .split(/^(?=[a-z_]+:)/m)
    .filter((block) => block.split(":")[0]! in frontSchema.shape);
  const values = blocks.map((block) => {
    try {
      return parseYaml(block).value;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      if (block.startsWith("must_haves")) return {};
      const { code, message, remedy } = error.finding;
      throw new Unreadable(code, `${name}, at "${block.split(":")[0]}": ${message}`, remedy);
    }
  });
  const { data, error } = frontSchema.safeParse(Object.assign({}, ...values));
  if (data) return data;
  const message = `${name}: "${String(error.issues[0]?.path[0])}" holds a value of the wrong kind.`;
  throw new Unreadable("SCHEMA", message, "Correct it in the plan's front matter.");
}
