// To compare a file, git holds four times its size. Large ones are compared here, a piece at a time.
import { createWriteStream, rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { git, gitFields, streamGit } from "./git";
import { inStore, type Repo } from "./repository";
import { isBinary, oneHunk } from "./one-hunk";

export const LARGE_BYTES = 16 * 2 ** 20;
const ABSENT = "000000";
const SMALL_WINDOWS = ["core.packedGitWindowSize=8m", "core.packedGitLimit=16m"];

interface Side {
  mode: string;
  blob: string;
}

export interface LargeChange {
  path: string;
  before: Side;
  after: Side;
}

/** The plain files whose contents change, and are large on either side. */
export async function findLargeChanges(
  repo: Repo,
  from: string,
  to: string,
): Promise<LargeChange[]> {
  const list = ["diff-tree", "-r", "-z", "--raw", "--find-renames=100%", "--diff-filter=ADM"];
  const fields = await gitFields([...list, from, to], inStore(repo));
  const changes: LargeChange[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [oldMode = "", mode = "", oldBlob = "", blob = ""] = fields[at]!.slice(1).split(" ");
    if (oldBlob === blob || ![oldMode, mode].every((each) => /^(100|000)/.test(each))) continue;
    const [before, after] = [
      { mode: oldMode, blob: oldBlob },
      { mode, blob },
    ];
    changes.push({ path: fields[at + 1]!, before, after });
  }
  const blobsOf = ({ before, after }: LargeChange): string[] =>
    [before, after].filter(({ mode }) => mode !== ABSENT).map(({ blob }) => blob);
  const sizes = await git(["cat-file", "--batch-check=%(objectname) %(objectsize)"], {
    ...inStore(repo),
    input: changes.flatMap(blobsOf).join("\n"),
  });
  const sizeOf = new Map(sizes.split("\n").map((line) => line.split(" ") as [string, string]));
  return changes.filter((change) =>
    blobsOf(change).some((blob) => Number(sizeOf.get(blob)) > LARGE_BYTES),
  );
}

/** A patch that `git apply` takes, with one hunk from the first changed line to the last. */
export async function* largePatch(
  repo: Repo,
  change: LargeChange,
  prefix: string,
): AsyncGenerator<Buffer> {
  const folder = await mkdtemp(path.join(tmpdir(), "wavegate-diff-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  // A reader that has seen enough, such as `head`, ends the process in the middle.
  process.once("exit", remove);
  try {
    const [oldFile, newFile] = [path.join(folder, "old"), path.join(folder, "new")];
    await copyOut(repo, change.before, oldFile);
    await copyOut(repo, change.after, newFile);
    const binary = isBinary(oldFile) || isBinary(newFile);
    yield Buffer.from(`${header(change, prefix, binary).join("\n")}\n`);
    if (!binary) yield* oneHunk(oldFile, newFile);
  } finally {
    process.off("exit", remove);
    remove();
  }
}

function copyOut(repo: Repo, { mode, blob }: Side, file: string): Promise<void> {
  const config = [...SMALL_WINDOWS, `core.bigFileThreshold=${LARGE_BYTES}`];
  const contents =
    mode === ABSENT ? [] : streamGit(["cat-file", "blob", blob], { ...inStore(repo), config });
  return pipeline(contents, createWriteStream(file));
}

function header({ path, before, after }: LargeChange, prefix: string, binary: boolean): string[] {
  const [a, b] = [quoted(`a/${prefix}${path}`), quoted(`b/${prefix}${path}`)];
  const from = before.mode === ABSENT ? "/dev/null" : a;
  const to = after.mode === ABSENT ? "/dev/null" : b;
  const index = `index ${before.blob.slice(0, 12)}..${after.blob.slice(0, 12)}`;
  const modes = (): string[] => {
    if (before.mode === after.mode) return [`${index} ${after.mode}`];
    if (before.mode === ABSENT) return [`new file mode ${after.mode}`, index];
    if (after.mode === ABSENT) return [`deleted file mode ${before.mode}`, index];
    return [`old mode ${before.mode}`, `new mode ${after.mode}`, index];
  };
  const names = binary ? [`Binary files ${from} and ${to} differ`] : [`--- ${from}`, `+++ ${to}`];
  return [`diff --git ${a} ${b}`, ...modes(), ...names];
}

function quoted(name: string): string {
  const octal = (character: string): string =>
    `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;
  const escaped = name.replace(/[^ -~\u0080-\uffff]|["\\]/g, octal);
  return escaped === name ? name : `"${escaped}"`;
}
