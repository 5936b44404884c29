import { gitFields, runGit } from "./git";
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
  return raw.map((file) => {
    const [added, removed] = take().split("\t");
    if (file.status === "R") at += 2;
    return {
      ...file,
      added: Number(added) || 0,
      removed: Number(removed) || 0,
      binary: added === "-",
    };
  });
}

export interface PatchOptions {
  paths?: string[];
  context?: number;
  maxBytes?: number;
  /** Put before every path, to tell repositories apart. */
  prefix?: string;
}

export async function readPatch(
  repo: Repo,
  from: string,
  to: string,
  { paths = [], context = 3, maxBytes, prefix = "" }: PatchOptions = {},
): Promise<{ patch: string; truncated: boolean }> {
  const format = ["-p", `-U${context}`, `--src-prefix=a/${prefix}`, `--dst-prefix=b/${prefix}`];
  const { stdout, truncated } = await runGit([...DIFF, ...format, from, to, "--", ...paths], {
    ...inStore(repo),
    config: ["core.quotePath=false", "diff.suppressBlankEmpty=false"],
    maxBytes,
  });
  return { patch: truncated ? stdout.slice(0, stdout.lastIndexOf("\n") + 1) : stdout, truncated };
}
