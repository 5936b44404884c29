// The record is a commit on what lands, so the last checks see it.
import path from "node:path";
import { dirtyPaths } from "../git/checkout";
import { commitTree, overlay } from "../git/commits";
import { git, gitFields, GitStopped, runGit } from "../git/git";
import { refName, saveRef } from "../git/refs";
import { inStore } from "../git/repository";
import { UserError } from "../plan/user-error";
import type { Run } from "../run/run";
import { recorded, recordedFile } from "../store/plan-record";

/** `parent` with the run's record in its plan; `null` if none is wanted, or it is to go on disk. */
export async function withPlanRecord(run: Run, parent?: string): Promise<string | null> {
  if (!run.recordsPlan) return null;
  try {
    const commit = parent ? await commitRecord(run, parent) : null;
    // A file that cannot take it should refuse the landing, not follow it.
    if (!commit) await recordedFile(run);
    return commit;
  } catch (error) {
    if (error instanceof GitStopped) throw error;
    throw new UserError(
      `${run.proposal.source.file} cannot take the run's record. ${(error as Error).message}\nNothing was changed. Put that right, or land without the record.`,
    );
  }
}

async function commitRecord(run: Run, parent: string): Promise<string | null> {
  const [repo] = run.proposal.repos;
  const file = path.relative(repo.dir, run.proposal.source.file);
  if (file.startsWith(`..${path.sep}`) || (await dirtyPaths(repo.dir)).includes(file)) return null;

  const options = inStore(repo);
  const [entry] = await gitFields(["ls-tree", "-z", "--full-tree", parent, "--", file], options);
  const [mode, , old = ""] = entry?.split(/\s/) ?? [];
  if (!mode?.startsWith("100")) return null;

  const input = await recorded(run, (await runGit(["cat-file", "blob", old], options)).stdout);
  const blob = await git(["hash-object", "-w", "--stdin"], { ...options, input });
  const rawPath = Buffer.from(file).toString("latin1");
  const tree = await overlay(repo, parent, [{ path: file, rawPath, status: "M", mode, blob }]);
  const message = `Record the run in ${file.replace(/\p{Cc}+/gu, " ")}\n\nWavegate-Run: ${run.id}`;
  const commit = await commitTree(repo, { tree, parent, message });
  await saveRef(repo, refName(run.id, "records", String(run.seq)), commit);
  return commit;
}
