import { runAttempt } from "../attempt/run-attempt";
import { worktreeOf, type Site } from "../attempt/site";
import type { AttemptSpec } from "../attempt/spec";
import { auditWorktree, NOTHING_OWNED } from "../git/audit";
import { describeCheckoutChanges, fingerprintCheckout } from "../git/checkout";
import { changesBetween } from "../git/commits";
import { isPrepared } from "../git/worktree";
import { remaining } from "../plan/budget";
import { asItIs, type Outcome } from "../plan/outcome";
import { CURRENT_REPO } from "../plan/plan";
import { stateHome } from "../store/paths";
import { openTranscript } from "../store/transcript";
import { withSurroundings } from "./briefs";
import {
  notice,
  record,
  roundFolder,
  scoutFile,
  spentByScout,
  type Round,
  type Scout,
} from "./record";
import { loadScout } from "./scouts";

const READING_TOOLS = ["Read", "Glob", "Grep", "Bash"];

export interface Assignment extends Pick<AttemptSpec, "brief" | "answer"> {
  role: Round["role"];
}

/** One attempt of a worker that owns no file, with what is left of the budget. Unmasked. */
export async function runRound(
  id: string,
  assignment: Assignment,
  signal: AbortSignal,
): Promise<Pick<Outcome, "end" | "result">> {
  const ceiling = usedUp(await loadScout(id));
  if (ceiling) return { end: { kind: "over-budget", ceiling } };

  const { role } = assignment;
  const scout = await record(id, { type: "round.started", role });
  const { repo, settings, rounds } = scout;
  const slotDir = scoutFile(id, "slot");
  const recordDir = roundFolder(id, rounds.length - 1);
  const site: Site = { repos: [repo], slotDir, recordDir, home: stateHome(), tag: id };
  const checkout = settings.sandbox.level === "confined" ? null : await fingerprintCheckout(repo);
  const transcript = openTranscript(`${recordDir}.jsonl`);
  const outcome = await runAttempt(specOf(scout, assignment), site, {
    signal,
    onEvent: (event) => event.type !== "usage" && transcript.write(event),
  }).finally(transcript.close);

  const outside = checkout && describeCheckoutChanges(checkout, await fingerprintCheckout(repo));
  if (outside?.length) {
    const text = `Your checkout changed while the ${role} ran without a sandbox: ${outside.join(", ")}.`;
    await notice(id, `${text} If that was not you, look at it.`);
  }
  const tree = worktreeOf(site, CURRENT_REPO);
  const left =
    outcome.usage.ms > 0 && isPrepared(tree) && (await auditWorktree(tree, NOTHING_OWNED));
  const changes = left ? await changesBetween(repo, repo.base, left.tree) : [];
  const facts = { usage: outcome.usage, discarded: changes.map(({ path }) => path) };
  await record(id, { type: "round.advanced", facts });
  return { end: outcome.end, result: asItIs(outcome)?.result };
}

function specOf(scout: Scout, assignment: Assignment): AttemptSpec {
  const { id, repo, settings, rounds, budget } = scout;
  const { worker, model, effort, mcp } = settings;
  const name = assignment.role;
  const limits = remaining(budget, spentByScout(scout));
  return {
    ...{ ...assignment, worker, model, effort, mcp, run: id, node: name },
    ...{ owns: [], granted: [], offLimits: [], throwaway: true, ref: "", message: "" },
    attempt: rounds.filter(({ role }) => role === name).length,
    agent: {
      name,
      description: name,
      prompt: "",
      tools: READING_TOOLS,
      skills: [],
      maxTurns: null,
    },
    home: CURRENT_REPO,
    repos: [{ name: CURRENT_REPO, start: repo.base, from: repo.base }],
    brief: withSurroundings(assignment.brief, settings, limits),
    limits,
    stallMs: settings.stallMinutes * 60_000,
    readiness: settings,
    documents: scout.material?.documents?.flatMap(({ path, text }) => (text ? { path, text } : [])),
  };
}

/** A worker can answer without a call, but not without time, or money once it is known to cost any. */
function usedUp(scout: Scout): "minutes" | "usd" | "tokens" | undefined {
  const spent = spentByScout(scout);
  const limits = remaining(scout.budget, spent);
  if (limits.ms <= 0) return "minutes";
  return (["usd", "tokens"] as const).find((key) => spent[key] && (limits[key] ?? 1) <= 0);
}
