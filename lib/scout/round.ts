import { confinementOf, scratchFolder, worktreeOf, type Site } from "../attempt/site";
import { openWorkspace } from "../attempt/workspace";
import { auditWorktree, NOTHING_OWNED } from "../git/audit";
import { describeCheckoutChanges, fingerprintCheckout } from "../git/checkout";
import { changesBetween } from "../git/commits";
import { isPrepared } from "../git/worktree";
import { NO_USAGE, roundUsd } from "../plan/budget";
import { CURRENT_REPO } from "../plan/plan";
import { failedRequired } from "../plan/work";
import { maskValue } from "../process/masking";
import { runFolder, stateHome } from "../store/paths";
import { openTranscript } from "../store/transcript";
import { failure, type Dispatch, type WorkerExit } from "../workers/dispatch";
import { runWorker } from "../workers/run-worker";
import {
  roundTranscript,
  saveScout,
  scoutFile,
  spentByScout,
  type Round,
  type Scout,
} from "./record";

const READING_TOOLS = ["Read", "Glob", "Grep", "Bash"];
const SAVE_EVERY_MS = 500;

export interface Assignment extends Pick<Dispatch, "brief" | "resultSchema"> {
  role: Round["role"];
}

export type RoundExit = Omit<WorkerExit, "usage"> & { round?: Round };

/** Starts a worker that owns no file in a fresh worktree, with what is left of the budget. */
export async function runRound(
  scout: Scout,
  assignment: Assignment,
  signal: AbortSignal,
): Promise<RoundExit> {
  const limits = remaining(scout);
  const ceiling = usedUp(scout, limits);
  if (ceiling) return { end: { kind: "over-budget", ceiling } };

  const { id, repo, settings } = scout;
  const { role } = assignment;
  const round: Round = { role, usage: NO_USAGE, findings: [], discarded: [] };
  const index = scout.rounds.push(round) - 1;
  saveScout(scout);

  const site: Site = {
    repos: [repo],
    slotDir: scoutFile(id, "slot"),
    recordDir: runFolder(id),
    home: stateHome(),
    tag: id,
  };
  const tree = worktreeOf(site, CURRENT_REPO);
  const workspace = await openWorkspace(site, { [CURRENT_REPO]: repo.base }, settings, signal);
  if (signal.aborted) return { round, end: { kind: "stopped" } };
  const [failed] = failedRequired(workspace.setup);
  if (failed) {
    return {
      round,
      end: failure("task", `The set-up "${failed.command}" exited with ${failed.exit}.`),
    };
  }
  await workspace.ignoreLeftovers();

  const dispatch: Dispatch = {
    ...assignment,
    worker: settings.worker,
    model: settings.model,
    effort: settings.effort,
    run: id,
    node: role,
    attempt: scout.rounds.filter((other) => other.role === role).length,
    agent: {
      name: role,
      description: role,
      prompt: "",
      tools: READING_TOOLS,
      skills: [],
      maxTurns: null,
    },
    cwd: tree.dir,
    trees: { [CURRENT_REPO]: tree.dir },
    owns: [],
    granted: [],
    offLimits: [],
    limits,
    stallMs: settings.stallMinutes * 60_000,
    env: workspace.env,
    scratchDir: scratchFolder(site),
    tag: id,
    confinement: confinementOf(site, settings.sandbox),
    sandboxOff: settings.sandbox.level === "off",
    mask: workspace.mask,
  };
  const checkout = dispatch.confinement ? null : await fingerprintCheckout(repo);
  const { end, result } = await watch(scout, round, index, dispatch, signal);

  const outside = checkout
    ? describeCheckoutChanges(checkout, await fingerprintCheckout(repo))
    : [];
  if (outside.length > 0) {
    scout.notices.push(
      `Your checkout changed while the ${role} ran without a sandbox: ${outside.join(", ")}. If that was not you, look at it.`,
    );
  }
  if (isPrepared(tree)) {
    const audit = await auditWorktree(tree, NOTHING_OWNED);
    round.discarded = (await changesBetween(repo, repo.base, audit.tree)).map(({ path }) => path);
  }
  return { round, end, result: result === undefined ? result : maskValue(result, workspace.mask) };
}

/** Runs the worker, and keeps its transcript and its spend where a page can read them. */
async function watch(
  scout: Scout,
  round: Round,
  index: number,
  dispatch: Dispatch,
  signal: AbortSignal,
): Promise<WorkerExit> {
  const transcript = openTranscript(roundTranscript(scout.id, index));
  const startedAt = Date.now();
  const timer = setInterval(() => {
    round.usage = { ...round.usage, ms: Date.now() - startedAt };
    saveScout(scout);
  }, SAVE_EVERY_MS);
  try {
    const exit = await runWorker(dispatch, {
      signal,
      onEvent(event) {
        if (event.type === "usage") round.usage = event.usage;
        else transcript.write(event);
      },
    });
    round.usage = exit.usage;
    return exit;
  } finally {
    clearInterval(timer);
    transcript.close();
  }
}

function remaining(scout: Scout): Dispatch["limits"] {
  const { maxCalls, maxMinutes, maxUsd, maxTokens } = scout.budget;
  const { calls, ms, usd, tokens } = spentByScout(scout);
  return {
    calls: maxCalls - (calls ?? 0),
    ms: maxMinutes * 60_000 - ms,
    usd: maxUsd === null ? null : roundUsd(maxUsd - (usd ?? 0)),
    tokens: maxTokens === null ? null : maxTokens - (tokens ?? 0),
  };
}

/** A worker can answer without a call, but not without time, or money once it is known to cost any. */
function usedUp(
  scout: Scout,
  limits: Dispatch["limits"],
): "minutes" | "usd" | "tokens" | undefined {
  if (limits.ms <= 0) return "minutes";
  const spent = spentByScout(scout);
  return (["usd", "tokens"] as const).find((key) => spent[key] && (limits[key] ?? 1) <= 0);
}
