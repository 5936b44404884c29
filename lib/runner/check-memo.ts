import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { runChecks, type CheckRun } from "../attempt/checks";
import { treeOf } from "../git/commits";
import type { CommandResult } from "../plan/work";
import { headOf } from "../run/proposal";

/** Checks that this run has seen pass on the same trees are not run again. Failures always are. */
export async function runChecksOnce(request: CheckRun): Promise<CommandResult[]> {
  const { site, heads, checks, readiness, signal } = request;
  if (checks.length === 0) return [];
  const trees = await Promise.all(site.repos.map((repo) => treeOf(repo, headOf(heads, repo.name))));
  const subject = JSON.stringify([
    trees,
    checks,
    readiness.install,
    readiness.setup,
    readiness.copy,
  ]);
  const key = createHash("sha256").update(subject).digest("hex");
  const memo = path.join(path.dirname(site.recordDir), `passed-${key}.json`);
  try {
    return JSON.parse(await readFile(memo, "utf8")) as CommandResult[];
  } catch {
    const results = await runChecks(request);
    const passed = !signal.aborted && results.every(({ exit }) => exit === 0);
    if (passed) await writeFile(memo, JSON.stringify(results), { mode: 0o600 });
    return results;
  }
}
