// One task is a plan like any other, kept where dropped plans are.
import { detectedSettings } from "../draft/detected";
import { draftOf, surroundingsOf } from "../draft/draft";
import { inTurn } from "../draft/in-turn";
import { requireProposal } from "../draft/proposal";
import { stated } from "../formats/reading";
import { oneTaskText } from "../formats/task-list/one-task";
import { UserError } from "../plan/user-error";
import type { Run } from "../run/run";
import { quoteMaterial } from "../scout/material";
import type { Scout } from "../scout/record";
import { loadScout } from "../scout/scouts";
import type { Options } from "../settings/settings";
import { paragraphs } from "../text/markdown";
import { saveDroppedPlan, unlistDroppedPlan } from "./dropped";
import { admitRepository } from "./plans";
import { proposeRun } from "./start";

const NAME = "task.md";

/** The run or, where a setting is missing, the plan whose review asks for it. */
export type TaskStarted = { run: string } | { repoDir: string; file: string };

function textOf(task: string, issue?: string): string {
  if (task.trim() === "") throw new UserError("Say what should be done.");
  return oneTaskText(task, issue);
}

/** Creates a run of one worker that owns the repository. It awaits approval. */
export async function doTask(
  cwd: string,
  task: string | { scout: string },
  flags: Options,
): Promise<Run> {
  const text = typeof task === "string" ? textOf(task) : declinedBy(await loadScout(task.scout));
  const here = await surroundingsOf(cwd);
  const file = await saveDroppedPlan(here.repo.dir, NAME, text);
  await unlistDroppedPlan(here.repo.dir, file);
  const draft = await draftOf(here, file, { flags, fresh: true, detected: {} });
  return proposeRun(requireProposal(draft), "cli");
}

export async function doTaskFromPage(repoDir: string, task: string): Promise<TaskStarted> {
  await admitRepository(repoDir);
  return propose(repoDir, textOf(task));
}

/** Gives one worker what a scout found unsuitable for several. */
export async function doScoutsTask(id: string): Promise<TaskStarted> {
  const scout = await loadScout(id);
  const { material, repo, flags } = scout;
  if (material?.kind === "list") return { repoDir: repo.dir, file: material.name };
  const { worker, command, model } = flags;
  return propose(repo.dir, declinedBy(scout), stated({ worker, command, model }));
}

function declinedBy({ id, state, revises, request, material }: Scout): string {
  if (state !== "not-suitable" || revises)
    throw new UserError(`${id} has not declined a new plan.`);
  if (material?.kind === "list") throw new UserError(`Run ${material.name} as it is written.`);
  const issue = material?.kind === "issue" ? material.name : undefined;
  return textOf(paragraphs(request, material && quoteMaterial(material)), issue);
}

/** `scouts` is the scout's worker, which serves where no other is set. */
function propose(repoDir: string, text: string, scouts: Options = {}): Promise<TaskStarted> {
  return inTurn(async () => {
    const here = await surroundingsOf(repoDir);
    const file = await saveDroppedPlan(repoDir, NAME, text);
    // The run's review comes next, and shows these before anything is approved.
    const detected = await detectedSettings(here.repo, here.open.base);
    const usual = await draftOf(here, file, { detected });
    const draft = usual.needs ? await draftOf(here, file, { flags: scouts, detected }) : usual;
    if (!draft.proposal) return { repoDir, file };
    await unlistDroppedPlan(repoDir, file);
    return { run: (draft.waiting ?? (await proposeRun(draft.proposal, "dashboard"))).id };
  });
}
