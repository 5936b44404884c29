// Keeps a worktree's tracked files as they are while one command after another runs there.
import { cp } from "node:fs/promises";
import path from "node:path";
import { listPaths } from "./differing";
import { git, readable } from "./git";
import { stillAsCheckedOut } from "./pristine";
import { inWorktree, readRecord, type Worktree } from "./worktree";

/** With an index of its own, which can take in what set-up changed without that being work. */
function steady(tree: Worktree): Worktree {
  return { ...tree, auditDir: path.join(tree.auditDir, "steady") };
}

async function changedFiles(tree: Worktree): Promise<string[]> {
  const { submodules, emptySubmodules = [] } = readRecord(tree);
  const folders = [...submodules.map((sub) => sub.path), ...emptySubmodules];
  const listed = await listPaths(steady(tree), ["--modified"]);
  const files = listed.filter((file) => !folders.includes(readable(file)));
  const same = await stillAsCheckedOut(steady(tree), files);
  return files.filter((file) => !same.has(file));
}

async function onFiles(tree: Worktree, args: string[], files: string[]): Promise<void> {
  if (files.length === 0) return;
  const input = files.map((file) => `${file}\0`).join("");
  await git([...args, "-z", "--stdin"], { ...inWorktree(steady(tree)), input, encoding: "latin1" });
}

const TAKE_IN = ["update-index", "--remove"];

/** The tracked files as they are now are what `putBack` returns to. */
export async function holdSteady(tree: Worktree, wasSetUp: boolean): Promise<void> {
  const indexOf = ({ auditDir }: Worktree): string => path.join(auditDir, "index");
  // Git tells by the index's own time which files it cannot trust to be unchanged.
  await cp(indexOf(tree), indexOf(steady(tree)), { preserveTimestamps: true });
  if (wasSetUp) await onFiles(tree, TAKE_IN, await changedFiles(tree));
  for (const sub of readRecord(tree).submodules) await holdSteady(sub.tree, wasSetUp);
}

/** Undoes each change to a tracked file but those that `stay`, and returns the files' paths. */
export async function putBack(tree: Worktree, stay: string[] = []): Promise<string[]> {
  const changed = await changedFiles(tree);
  const staying = new Set(stay);
  const kept = changed.filter((file) => staying.has(readable(file)));
  const undone = changed.filter((file) => !staying.has(readable(file)));
  await onFiles(tree, TAKE_IN, kept);
  await onFiles(tree, ["checkout-index", "--index", "--force"], undone);

  const paths = undone.map(readable);
  for (const sub of readRecord(tree).submodules) {
    paths.push(...(await putBack(sub.tree)).map((file) => path.join(sub.path, file)));
  }
  return paths;
}
