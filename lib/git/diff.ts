import { gitFields, runGit, streamGit } from "./git";
import { findLargeChanges, largePatch, LARGE_BYTES } from "./large-patch";
import { inStore, type Repo } from "./repository";

const DIFF = ["diff-tree", "-r", "--find-renames", "--ignore-submodules=none"];

export interface DiffFile {
  path: string;
  oldPath: string;
  status: "A" | "M" | "D" | "R";
  added: number;
  removed: number;
  binary: boolean;
  mode: string;
  oldMode: string;
  /** Changes whenever this file's diff does. */
  version: string;
  /** How many of its changed lines differ only in how they end. */
  endings?: number;
}

export async function listDiff(repo: Repo, from: string, to: string): Promise<DiffFile[]> {
  const fields = await gitFields([...DIFF, "-z", "--raw", "--numstat", from, to], inStore(repo));
  let at = 0;
  const take = (): string => fields[at++] ?? "";

  const raw = [];
  while (fields[at]?.startsWith(":")) {
    const [oldMode = "", mode = "", oldBlob = "", blob = "", letters = ""] = take()
      .slice(1)
      .split(" ");
    const status =
      (["A", "D", "R"] as const).find((letter) => letters.startsWith(letter)) ?? ("M" as const);
    const oldPath = take();
    const version = `${oldBlob.slice(0, 12)}-${blob.slice(0, 12)}-${mode}`;
    raw.push({ path: status === "R" ? take() : oldPath, oldPath, status, mode, oldMode, version });
  }
  const files = raw.map((file) => {
    const [added, removed] = take().split("\t");
    if (file.status === "R") at += 2;
    return {
      ...file,
      added: Number(added) || 0,
      removed: Number(removed) || 0,
      binary: added === "-",
    };
  });
  return withEndings(repo, from, to, files);
}

/** Says which of `files` have lines that differ only in how they end. */
async function withEndings(
  repo: Repo,
  from: string,
  to: string,
  files: DiffFile[],
): Promise<DiffFile[]> {
  if (!files.some(({ added, removed }) => added > 0 && removed > 0)) return files;
  const args = ["-z", "--numstat", "--ignore-cr-at-eol", "--diff-filter=MR", from, to];
  const fields = await gitFields([...DIFF, ...args], inStore(repo));
  const reallyAdded = new Map<string, number>();
  for (let at = 0; at < fields.length; at++) {
    const [added, , ...name] = (fields[at] ?? "").split("\t");
    // A rename has its two paths in fields of their own.
    reallyAdded.set(name.join("\t") || (fields[(at += 2)] ?? ""), Number(added) || 0);
  }
  return files.map((file) => {
    const keptType = file.mode.slice(0, 3) === file.oldMode.slice(0, 3);
    const endings = keptType ? file.added - (reallyAdded.get(file.path) ?? 0) : 0;
    return endings > 0 ? { ...file, endings } : file;
  });
}

const PATCH_CONFIG = ["core.quotePath=false", "diff.suppressBlankEmpty=false"];

export interface PatchOptions {
  paths?: string[];
  context?: number;
  maxBytes?: number;
}

/** A literal path would also take in a folder of that name. A pattern must match all of a path. */
function exactly(path: string, magic = "glob"): string {
  return `:(${magic})${path.replace(/[*?[\\]|.$/gsu, "\\$&")}`;
}

export async function readPatch(
  repo: Repo,
  from: string,
  to: string,
  { paths = [], context = 3, maxBytes }: PatchOptions = {},
): Promise<{ patch: string; truncated: boolean }> {
  const { cwd, env } = inStore(repo);
  const args = [
    ...DIFF,
    "-p",
    `-U${context}`,
    from,
    to,
    "--",
    ...paths.map((path) => exactly(path)),
  ];
  const { stdout, truncated } = await runGit(args, {
    cwd,
    env: { ...env, GIT_LITERAL_PATHSPECS: "0" },
    config: PATCH_CONFIG,
    maxBytes,
  });
  return { patch: truncated ? stdout.slice(0, stdout.lastIndexOf("\n") + 1) : stdout, truncated };
}

/** `prefix` goes before every path, to tell repositories apart. Large files come last. */
export async function* streamPatch(
  repo: Repo,
  from: string,
  to: string,
  prefix: string,
): AsyncGenerator<Buffer> {
  const large = await findLargeChanges(repo, from, to);
  const format = ["-p", `--src-prefix=a/${prefix}`, `--dst-prefix=b/${prefix}`];
  const others = large.map(({ path }) => exactly(path, "glob,exclude"));
  const { cwd, env } = inStore(repo);
  yield* streamGit([...DIFF, ...format, from, to, "--", ...others], {
    cwd,
    env: { ...env, GIT_LITERAL_PATHSPECS: "0" },
    config: [...PATCH_CONFIG, `core.bigFileThreshold=${LARGE_BYTES}`],
  });
  for (const change of large) yield* largePatch(repo, change, prefix);
}
