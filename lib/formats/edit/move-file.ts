import type { RepoPath } from "../../plan/outcome";
import { CURRENT_REPO, type Plan } from "../../plan/plan";
import { normalisePath } from "../../plan/scope";
import { repoName } from "../impl/repos";
import type { Change } from "./change";
import { agentIn, entriesIn, type Entry } from "./entries";

/** An agent owns both its own list and its rows of the table, so a move changes both. */
export function moveChanges(
  root: Entry,
  plan: Plan | null,
  { file, from, to }: { file: RepoPath; from: string; to: string },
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
