import path from "node:path";
import { listSaved } from "../git/saved-list";
import { concernsWholeRun } from "../git/way-out";
import { NO_USAGE } from "../plan/budget";
import { type AttemptEnd, type Outcome } from "../plan/outcome";
import { CURRENT_REPO } from "../plan/plan";
import { failedRequired, type CommandResult, type Work } from "../plan/work";
import { removeFolder } from "../process/remove-folder";
import { fenced, inlineCode, paragraphs } from "../text/markdown";
import type { WorkerHooks } from "../workers/dispatch";
import { concludeAttempt, handOverSlot } from "./capture";
import { Commands, failed, FINISHED, STOPPED } from "./commands";
import { dispatchWorker } from "./dispatch-worker";
import { loadProgress, saveProgress, saveSpec } from "./journal";
import { maskEnding } from "./mask-ending";
import { worktreeOf, type Site } from "./site";
import type { AttemptSpec } from "./spec";
import { runTask } from "./tasks";
import { openWorkspace, type Workspace } from "./workspace";
import { writeInside } from "./write-inside";

export type AttemptHooks = WorkerHooks;

/** One attempt, from a bare slot to an audited commit under a ref. */
export async function runAttempt(
  spec: AttemptSpec,
  site: Site,
  hooks: AttemptHooks,
): Promise<Outcome> {
  saveSpec(site.recordDir, spec);
  try {
    return await attempt(spec, site, hooks);
  } catch (error) {
    // Any other trouble fails this node alone, with its spend and whatever it has done.
    if (concernsWholeRun(error)) throw error;
    const { ready, usage, outcome: known } = loadProgress(site.recordDir);
    const end = failed("worktree", (error as Error).message);
    const outcome = { notes: [], commands: [], ...known, end, usage, awaitsAcceptance: false };
    saveProgress(site.recordDir, { ready, usage, outcome });
    return concludeAttempt(site);
  }
}

async function attempt(spec: AttemptSpec, site: Site, hooks: AttemptHooks): Promise<Outcome> {
  const heads = Object.fromEntries(spec.repos.map(({ name, from }) => [name, from]));
  const workspace = await openWorkspace(site, heads, spec.readiness, hooks.signal);
  const commands = new Commands(workspace, hooks);
  const unstarted = { usage: NO_USAGE, notes: [], commands: commands.results };

  const prepared = await prepare(spec, site, workspace, commands, mayMendSetup(spec));
  const [broken] = prepared === FINISHED ? failedRequired(commands.results) : [];
  const ready = !spec.throwaway;
  if (prepared !== FINISHED) await workspace.release();
  if (ready) handOverSlot(spec, site);
  if (prepared !== FINISHED) return { ...unstarted, end: prepared };

  if (spec.task) saveProgress(site.recordDir, { ready, usage: NO_USAGE });
  const ended = spec.task
    ? await runTask(spec.task, commands, worktreeOf(site, spec.home).dir)
    : await dispatchWorker(broken ? toldOf(broken, spec, site) : spec, site, workspace, hooks);
  const outcome: Outcome = { ...unstarted, ...maskEnding(ended, spec, workspace.mask) };
  const { usage } = outcome;
  if (outcome.end.kind !== "finished" || !spec.acceptance?.length) {
    saveProgress(site.recordDir, { ready, usage, outcome });
    return concludeAttempt(site);
  }

  // The work is saved first, so that a crash from here on costs no worker and keeps no leftover.
  const unaccepted = { ...outcome, end: STOPPED, awaitsAcceptance: true };
  saveProgress(site.recordDir, { ready, usage, outcome: unaccepted });
  const keptBefore = keptAside(spec, site);
  const saved = await concludeAttempt(site);
  if (saved.end.kind === "failed") return { ...saved, awaitsAcceptance: false };
  saveProgress(site.recordDir, { ready: false, usage, outcome: saved });

  // A pass counts for the commits, so it must not rest on an ignored file that they lack.
  const judge =
    saved.work && (broken || keptAside(spec, site) > keptBefore)
      ? await reopen(spec, site, saved.work, hooks)
      : { workspace, commands, prepared: FINISHED };
  judge.workspace.reserve();
  const { end } =
    judge.prepared === FINISHED
      ? await judge.commands.runAll("acceptance", "acceptance", spec.acceptance)
      : { end: judge.prepared };
  if (ready) await judge.workspace.release().then(() => handOverSlot(spec, site));
  const { results } = judge.commands;
  const judged = { ...saved, end, commands: results, awaitsAcceptance: end === STOPPED };
  saveProgress(site.recordDir, { ready, usage, outcome: judged });
  return judged;
}

/** Its own earlier work, or its conflict, may be what breaks the install. */
function mayMendSetup({ task, repos, conflicted }: AttemptSpec): boolean {
  return !task && (!!conflicted || repos.some(({ start, from }) => from !== start));
}

/** The attempt as it is for a worker whose worktree could not be made ready. */
function toldOf(
  { id, command, exit, tail }: CommandResult,
  spec: AttemptSpec,
  site: Site,
): AttemptSpec {
  const warned = (text: string): string =>
    `${paragraphs(
      text,
      "## This worktree is not ready",
      `The ${id} ${inlineCode(command)} exited with ${exit}, and nothing after it was run. If the changes here are the cause, mend them and run it again. If not, say so and stop.`,
      tail && fenced(tail.trimEnd()),
    )}\n`;
  const { brief, resume, masked } = spec;
  const told = {
    ...spec,
    brief: warned(brief),
    resume: resume && { ...resume, prompt: warned(resume.prompt) },
    masked: masked && {
      brief: warned(masked.brief),
      prompt: masked.prompt && warned(masked.prompt),
    },
  };
  saveSpec(site.recordDir, told);
  return told;
}

/** How often files of the node's worktrees have been kept outside its commits. */
function keptAside({ node }: AttemptSpec, { keeping }: Site): number {
  const saved = keeping ? listSaved(keeping) : [];
  return saved.filter((one) => one.node === node && one.paths.length > 0).length;
}

/** The slot, holding `work` and nothing that the worker left beside it. */
async function reopen(
  spec: AttemptSpec,
  site: Site,
  work: Work[],
  hooks: AttemptHooks,
): Promise<{ workspace: Workspace; commands: Commands; prepared: AttemptEnd }> {
  const heads = Object.fromEntries(work.map(({ repo, commit }) => [repo, commit]));
  const own = { ...site, recordDir: path.join(site.recordDir, "acceptance") };
  const workspace = await openWorkspace(own, heads, spec.readiness, hooks.signal);
  const commands = new Commands(workspace, hooks);
  return { workspace, commands, prepared: await prepare(spec, site, workspace, commands) };
}

/** Everything between the run's own set-up and the work. */
async function prepare(
  spec: AttemptSpec,
  site: Site,
  workspace: Workspace,
  commands: Commands,
  mayFail = false,
): Promise<AttemptEnd> {
  if (commands.stopped) return STOPPED;
  const [broken] = failedRequired(workspace.setup);
  if (broken && !mayFail)
    return failed("setup", `The ${broken.id} "${broken.command}" exited with ${broken.exit}.`);

  const { dir, gitDir } = worktreeOf(site, spec.home);
  const { branch, step, readiness } = spec;
  if (branch) writeInside(gitDir, `refs/heads/${branch.name}`, `${branch.head}\n`);
  if (spec.exported) await removeFolder(path.join(dir, ".git"));
  const { end } = await commands.runAll("set-up", "setup", broken ? [] : spec.setup);
  if (end !== FINISHED && !mayFail) return end;

  // After every set-up, so that nothing comes between these bytes and their use.
  if (step?.base64 !== undefined)
    writeInside(dir, step.draft ?? step.path, Buffer.from(step.base64, "base64"));
  const { documents = [] } = spec;
  for (const { path: name, text } of documents)
    writeInside(worktreeOf(site, CURRENT_REPO).dir, name, text);
  const mayHaveLeftovers =
    commands.results.length + readiness.copy.length + documents.length > 0 || step;
  if (mayHaveLeftovers) await workspace.ignoreLeftovers();
  else if (workspace.reusedInstall.length > 0)
    await workspace.ignoreLeftovers(workspace.reusedInstall);
  return commands.stopped ? STOPPED : FINISHED;
}
