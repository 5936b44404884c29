import { statSync, utimesSync } from "node:fs";
import path from "node:path";
import { fileStamp } from "./checkout";
import { diskTime } from "./disk-clock";
import { secondOf } from "./trust-index";
import { clockFile, updateRecord, type Worktree } from "./worktree";

const writtenIn = (file: string): number => secondOf(statSync(file).mtimeMs);

/**
 * Git reads, at every look, each file that was written in the same second as its index, since a
 * change in that second would not show. Once the second is over, any change shows, so the index can
 * be dated later. Nothing may have run in the worktree since it was checked out.
 */
export async function settleIndex(tree: Worktree): Promise<void> {
  const { auditDir, gitDir } = tree;
  const now = secondOf(diskTime(clockFile(tree)));
  for (const index of [auditDir, gitDir].map((folder) => path.join(folder, "index"))) {
    if (writtenIn(index) < now) utimesSync(index, now, now);
  }
  updateRecord(tree, { ownIndex: await fileStamp(path.join(gitDir, "index")) });
}
