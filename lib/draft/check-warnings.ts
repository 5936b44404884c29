// Settings under which a check would pass, and say less about what lands than it seems to.
import { ENV_FILE } from "../git/audit";
import type { Finding } from "../plan/finding";
import { plural } from "../text/plural";

const NAMED_FILES = 5;

/** `untracked` will be copied. Settings are never meant to land, but other files may well be. */
export function copiedSources(untracked: string[], inBase: ReadonlySet<string>): Finding[] {
  const files = untracked.filter((file) => !inBase.has(file) && !ENV_FILE.test(file));
  if (files.length === 0) return [];
  const more = files.length - NAMED_FILES;
  const names =
    files.slice(0, NAMED_FILES).join(", ") + (more > 0 ? ` and ${plural(more, "other")}` : "");
  const message = `Worktrees get a copy of ${names}, which git neither tracks nor ignores. Checks may pass only because of files that will not land.`;
  const remedy = "Commit what the project needs, and have git ignore the rest.";
  return [{ code: "COPIES-UNTRACKED", severity: "warning", message, remedy }];
}
