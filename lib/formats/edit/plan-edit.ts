import * as z from "zod";
import { repoPathSchema } from "../../plan/outcome";
import { CURRENT_REPO, type Plan } from "../../plan/plan";
import { normalisePath } from "../../plan/scope";
import { repoName } from "../impl/repos";
import { readPlan, type ReadOptions } from "../read-plan";
import { isRecord, type Path } from "../source/source";
import { applyChange, Uneditable, valueOf } from "./apply-change";
import type { Change } from "./change";
import { CONTRACT_FIELDS } from "./outline";

export const planEditSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("brief"), node: z.string(), text: z.string() }),
  z.object({
    kind: z.literal("contract"),
    index: z.int().nonnegative(),
    field: z.enum(CONTRACT_FIELDS),
    text: z.string(),
  }),
  z.object({ kind: z.literal("move"), file: repoPathSchema, from: z.string(), to: z.string() }),
]);
export type PlanEdit = z.infer<typeof planEditSchema>;

/** A map in a plan's value, and the path to it. */
interface Entry {
  at: Path;
  value: Record<string, unknown>;
}

/** The plan's text after the edits, with all else as it was. Throws `Uneditable`. */
export function applyEdits(text: string, edits: PlanEdit[], options: ReadOptions = {}): string {
  return edits.reduce(
    (current, edit) => changesFor(current, edit, options).reduce(applyChange, current),
    text,
  );
}

function changesFor(text: string, edit: PlanEdit, options: ReadOptions): Change[] {
  const value = valueOf(text);
  const root = { at: [], value: isRecord(value) ? value : {} };
  switch (edit.kind) {
    case "brief":
      return [{ op: "set", path: [...agentIn(root, edit.node).at, "task"], value: edit.text }];
    case "contract": {
      const contract = entriesIn(root, "interface_contracts")[edit.index];
      if (!contract) throw new Uneditable("The plan has no such contract.");
      return [{ op: "set", path: [...contract.at, edit.field], value: edit.text }];
    }
    case "move":
      return edit.from === edit.to ? [] : moveChanges(root, readPlan(text, options).plan, edit);
  }
}

function entriesIn({ at, value }: Entry, key: string): Entry[] {
  const list: unknown = value[key];
  return (Array.isArray(list) ? list : []).flatMap((item: unknown, index) =>
    isRecord(item) ? { at: [...at, key, index], value: item } : [],
  );
}

function agentIn(root: Entry, id: string): Entry {
  const found =
    entriesIn(root, "waves")
      .flatMap((wave) => entriesIn(wave, "agents"))
      .find(({ value }) => String(value.id).trim() === id) ??
    entriesIn(root, "tasks").find(({ value }) => String(value.name).trim() === id);
  if (!found) throw new Uneditable(`The plan has no agent named ${id}.`);
  return found;
}

/** An agent owns both its own list and its rows of the table, so a move changes both. */
function moveChanges(
  root: Entry,
  plan: Plan | null,
  { file, from, to }: Extract<PlanEdit, { kind: "move" }>,
): Change[] {
  const [giver, taker] = [agentIn(root, from), agentIn(root, to)];
  const isFile = (path: unknown): boolean => normalisePath(String(path)) === file.path;
  const filesOf = ({ value }: Entry): unknown[] => (Array.isArray(value.files) ? value.files : []);
  const wave = plan?.nodes.find(({ id }) => id === to)?.wave ?? undefined;

  const repoOf = ({ value }: Entry): string =>
    plan?.repos.find((name) => name === repoName(String(value.repo ?? ""))) ?? CURRENT_REPO;
  const table = entriesIn(root, "file_ownership");
  const namesakes = table.filter(
    ({ value }) => String(value.agent).trim() === from && isFile(value.file),
  );
  const rows = namesakes.filter((row) => repoOf(row) === file.repo);
  const changes = rows.flatMap(({ at, value }): Change[] => [
    { op: "set", path: [...at, "agent"], value: to },
    ...("wave" in value ? [{ op: "set", path: [...at, "wave"], value: wave } as const] : []),
  ]);
  if (rows.length === 0 && table.length > 0) {
    // Without a row, the file would fall to whichever repository its new owner works in.
    const repo = file.repo === CURRENT_REPO ? plan?.currentRepoName : file.repo;
    const value = { file: file.path, agent: to, wave, ...(repo && { repo }) };
    changes.push({ op: "insert", path: ["file_ownership", table.length], value });
  }

  const ownsNamesake = rows.length < namesakes.length;
  const listed = ownsNamesake
    ? []
    : filesOf(giver).flatMap((path, index) => (isFile(path) ? index : []));
  for (const index of listed.toReversed()) {
    changes.push(
      filesOf(giver).length === 1
        ? { op: "set", path: [...giver.at, "files"], value: [] }
        : { op: "remove", path: [...giver.at, "files", index] },
    );
  }
  const theirs = filesOf(taker);
  if (theirs.length === 0)
    changes.push({ op: "set", path: [...taker.at, "files"], value: [file.path] });
  else if (!theirs.some(isFile)) {
    changes.push({ op: "insert", path: [...taker.at, "files", theirs.length], value: file.path });
  }
  return changes;
}
