import { git } from "./git";
import { inStore, type Repo } from "./repository";

const LOG_FORMAT = "--format=%H%x00%P%x00%(trailers:key=Wavegate-Node,valueonly,separator=%x00)";
const BLAME = ["blame", "--incremental", "--no-ignore-revs-file", "--no-textconv"];
const BLAMED_RANGE = /^([0-9a-f]{40,64}) \d+ (\d+) (\d+)$/gm;

/** Line number to node. */
export type Authors = Map<number, string>;

interface Commit {
  hash: string;
  parent: string;
  node?: string;
}

async function commitsIn(repo: Repo, range: string[]): Promise<Commit[]> {
  const list = await git(["rev-list", "--no-commit-header", LOG_FORMAT, ...range], inStore(repo));
  return list
    .split("\n")
    .filter(Boolean)
    .map((row) => {
      const [hash = "", parents = "", ...nodes] = row.split("\0");
      // Wavegate's own trailer follows any that a worker wrote.
      return { hash, parent: parents.split(" ")[0] ?? "", node: nodes.at(-1) || undefined };
    });
}

async function blame(
  repo: Repo,
  args: string[],
  nodeOf: (commit: string) => string | undefined,
): Promise<Authors> {
  // It has no answer for a path that is no file on that side, or for commits that are unrelated.
  const output = await git([...BLAME, ...args], { ...inStore(repo), allow: [128] });
  const authors: Authors = new Map();
  for (const [, commit = "", first, count] of output.matchAll(BLAMED_RANGE)) {
    const node = nodeOf(commit);
    for (let at = 0; node && at < Number(count); at++) authors.set(Number(first) + at, node);
  }
  return authors;
}

/** Which node wrote each line that `path` has at `to`. A formatter's rewriting is looked through. */
export async function writersOf(
  repo: Repo,
  from: string,
  to: string,
  path: string,
): Promise<Authors> {
  const range = `${from}..${to}`;
  const commits = await commitsIn(repo, ["--no-merges", "--first-parent", range]);
  const ignored = commits.filter(({ node }) => !node).map(({ hash }) => `--ignore-rev=${hash}`);
  const nodes = new Map(commits.map(({ hash, node }) => [hash, node]));
  return blame(repo, [...ignored, range, "--", path], (commit) => nodes.get(commit));
}

/** Which node removed each line that `path` had at `from`. */
export async function removersOf(
  repo: Repo,
  from: string,
  to: string,
  path: string,
): Promise<Authors> {
  const range = `${from}..${to}`;
  const next = new Map((await commitsIn(repo, [range])).map(({ parent, node }) => [parent, node]));
  return blame(repo, ["--reverse", range, "--", path], (lastToHave) => next.get(lastToHave));
}
