import type { CommandResult, Heads } from "../plan/work";
import { isGreen, stillToPass } from "../run/evidence";
import { sameHeads } from "../run/proposal";
import type { Run } from "../run/run";
import { landingSubject } from "../run/subjects";
import { append, readRun } from "../store/run-log";
import { checkSite } from "../store/sites";
import { runOpenChecks, treesAt } from "./open-checks";

/** Runs whatever the trees of `heads` have yet to pass. `null` means that they may land. */
export async function checkForLanding(
  seen: Run,
  heads: Heads,
  signal: AbortSignal,
  rewrittenByHook = false,
): Promise<{ reason: string; results: CommandResult[] } | null> {
  // An earlier call of the same landing may have added evidence.
  let run = (await readRun(seen.id)) ?? seen;
  const trees = await treesAt(run, heads);
  const subject = landingSubject(run, heads, trees);
  const before = stillToPass(run, subject);
  const site = checkSite(run, "landing", "landing");
  const results = isGreen(before)
    ? before.results
    : await runOpenChecks(run, subject, site, signal);
  signal.throwIfAborted();
  const event = { type: "trees.checked", heads, trees, results } as const;
  run = await append(run.id, () => ({ by: "runner", event }));

  const standing = stillToPass(run, subject);
  if (isGreen(standing)) return null;
  const failed = standing.failed.map(({ command }) => `"${command}"`).join(", ");
  const other = run.recordsPlan
    ? "With the plan's record in it, what would land"
    : "The base has moved, and combined with this run it";
  const what = rewrittenByHook
    ? "One of your hooks rewrote files in the squash commit, which then"
    : sameHeads(trees, await treesAt(run, run.heads))
      ? "The result"
      : other;
  return { reason: `${what} fails ${failed}. Nothing was changed.`, results };
}
