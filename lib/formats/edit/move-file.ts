// An agent owns both its own list and its rows of the table, so these edits change both.
import type { RepoPath } from "../../plan/outcome";
import { CURRENT_REPO, type Plan } from "../../plan/plan";
import { normalisePath } from "../../plan/scope";
import { repoName } from "../impl/repos";
import type { Change } from "./change";
import { agentIn, append, entriesIn, listIn, removeFrom, type Entry } from "./entries";

interface Owned {
  file: RepoPath;
  from: string;
}

const names = (file: RepoPath) => (path: unknown) => normalisePath(String(path)) === file.path;

/** An agent's rows for the file, and its changes for taking the file off its own list. */
function holding(
  root: Entry,
  plan: Plan | null,
  { file, from }: Owned,
): { rows: Entry[]; unlist: Change[] } {
  const repoOf = ({ value }: Entry): string =>
    plan?.repos.find((name) => name === repoName(String(value.repo ?? ""))) ?? CURRENT_REPO;
  const namesakes = entriesIn(root, "file_ownership").filter(
    ({ value }) => String(value.agent).trim() === from && names(file)(value.file),
  );
  const rows = namesakes.filter((row) => repoOf(row) === file.repo);
  const ownsNamesake = rows.length < namesakes.length;
  return {
    rows,
    unlist: ownsNamesake ? [] : removeFrom(agentIn(root, from), "files", names(file)),
  };
}

function removeRows(root: Entry, rows: Entry[]): Change[] {
  return removeFrom(root, "file_ownership", (item) => rows.some(({ value }) => value === item));
}

export function removalChanges(root: Entry, plan: Plan | null, owned: Owned): Change[] {
  const { rows, unlist } = holding(root, plan, owned);
  return [...unlist, ...removeRows(root, rows)];
}

export function moveChanges(
  root: Entry,
  plan: Plan | null,
  { file, from, to }: Owned & { to: string },
): Change[] {
  const taker = agentIn(root, to);
  const wave = plan?.nodes.find(({ id }) => id === to)?.wave ?? undefined;
  const { rows, unlist } = holding(root, plan, { file, from });
  const changes = [...unlist];
  if (!listIn(taker, "files").some(names(file))) changes.push(append(taker, "files", file.path));

  // One row remains: the taker's if it has one, with whatever the others said besides.
  const [kept, ...others] = [...holding(root, plan, { file, from: to }).rows, ...rows];
  if (kept) {
    const merged = Object.assign({}, ...others.map(({ value }) => value), kept.value) as object;
    const row = { ...merged, agent: to, ...("wave" in merged && { wave }) };
    const sets = Object.entries(row).map(([key, value]): Change => ({
      op: "set",
      path: [...kept.at, key],
      value,
    }));
    return [...changes, ...sets, ...removeRows(root, others)];
  }
  if (listIn(root, "file_ownership").length === 0) return changes;
  // Without a row, the file would fall to whichever repository its new owner works in.
  const repo = file.repo === CURRENT_REPO ? plan?.currentRepoName : file.repo;
  const row = { file: file.path, agent: to, wave, ...(repo && { repo }) };
  return [...changes, append(root, "file_ownership", row)];
}
