import { randomBytes } from "node:crypto";
import { lstatSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { launchHeld } from "./launch";
import { proposeBudget } from "../draft/budget";
import { layered, readConfig, withEnvironment } from "../draft/config";
import { cachesFor } from "../draft/offers";
import { readPlanFile, readSource } from "../draft/plan-file";
import { describeFinding } from "../draft/proposal";
import { requireRepository, resolveRepos } from "../draft/repos";
import { resolveSettings } from "../draft/settings";
import { emptyPlan } from "../formats/reading";
import { listFiles } from "../git/repository";
import { UserError } from "../plan/user-error";
import type { WorkerChoice } from "../plan/worker-choice";
import { sameValue } from "../run/amendment";
import { readMaterial, requestFor } from "../scout/material";
import type { Options } from "../settings/settings";
import { rememberRepository } from "../store/repositories";
import { advance, scoutFile, scoutLog, type Revised, type Scout } from "../scout/record";
import { listScouts, loadScout } from "../scout/scouts";

export interface ScoutRequest {
  /** The feature or, with `revise`, the comments. */
  request: string;
  /** A plan's file, or a run's copy of one. */
  revise?: string | Revised;
  /** A specification, a task list, or an issue's number or address. */
  from?: string;
  output?: string;
  critic: boolean;
  flags: Options;
  by: Scout["by"];
  /** The worker that a page named. If the config has changed since, nothing starts. */
  shown?: WorkerChoice;
}

export type Preparation = Pick<Scout, "repo" | "flags" | "options" | "settings" | "budget">;

/** What a scout would run with here. Starts nothing. */
export async function prepareScout(cwd: string, given: Options): Promise<Preparation> {
  const current = await requireRepository(cwd);
  const flags = withEnvironment(given);
  const options = layered(await readConfig(current.dir), flags);
  const nothing = emptyPlan("impl");
  const [repo] = await resolveRepos(current, nothing, options);
  const files = new Set(await listFiles(repo, repo.base));
  // Reading needs no set-up, and nobody has approved the config's yet.
  const readiness = { install: flags.install, setup: flags.setup, copy: flags.copy };
  const here = { ...options, ...readiness, temporal: undefined };
  const settings = await resolveSettings(nothing, here, cachesFor(files));
  const { maxCalls, maxMinutes, maxUsd, maxTokens } = proposeBudget(nothing, options);
  return { repo, flags, options, settings, budget: { maxCalls, maxMinutes, maxUsd, maxTokens } };
}

/** Sets a scout going in a process of its own. Asking for it is its approval. */
export async function startScout(cwd: string, asked: ScoutRequest): Promise<Scout> {
  const words = asked.request.trim();
  if (!words && !asked.from) {
    throw new UserError(asked.revise ? "Say what should change." : "Describe the feature.");
  }
  const output = asked.output === undefined ? null : path.resolve(cwd, asked.output);
  if (output && lstatSync(output, { throwIfNoEntry: false })) {
    throw new UserError(`${output} exists. Name another file, or change this one with --revise.`);
  }
  const revises =
    asked.revise === undefined ? null : await revisable(cwd, asked.revise, asked.critic);
  const prepared = await prepareScout(cwd, asked.flags);
  if (asked.shown && !sameValue(asked.shown, prepared.settings.worker)) {
    throw new UserError("The worker has changed since you looked. Reload the page to see it.");
  }
  const material = asked.from ? await readMaterial(prepared.repo, cwd, asked.from) : undefined;
  const request = material && !words ? requestFor(material) : words;
  await rememberRepository(prepared.repo.dir);

  const id = `scout-${randomBytes(4).toString("hex")}`;
  const held = launchHeld("scout.js", id);
  const scout: Scout = {
    id,
    seq: 1,
    createdAt: Date.now(),
    by: asked.by,
    process: held.process,
    ...prepared,
    request,
    material,
    revises,
    output,
    critic: asked.critic,
    state: "running",
    reason: null,
    rounds: [],
    file: null,
    text: null,
    run: null,
    notices: [],
  };
  const event = { type: "scout.advanced", facts: scout } as const;
  await scoutLog.create(id, { by: asked.by, event }).finally(held.release);
  return scout;
}

export async function stopScout(id: string, by: Scout["by"]): Promise<void> {
  const { state, seq } = await loadScout(id);
  if (state !== "running") throw new UserError(`${id} is not running: it is ${state}.`);
  // One that release 0.1 started has no log, and watches for a file.
  await (seq ? advance(id, { stopRequested: true }, by) : writeFile(scoutFile(id, "stop"), ""));
}

async function revisable(cwd: string, plan: string | Revised, critic: boolean): Promise<Revised> {
  const { source, reading } =
    typeof plan === "string"
      ? readPlanFile(path.resolve(cwd, plan))
      : { source: plan, reading: readSource(plan, {}) };
  if (!reading.plan) {
    throw new UserError(
      `${source.file} cannot be read. ${reading.findings.map(describeFinding).join(" ")}`,
    );
  }
  if (reading.format === "design")
    throw new UserError("The scout cannot revise a design. Edit it.");
  if (reading.format !== "impl" && reading.format !== "contract") {
    throw new UserError(
      "The scout does not revise a task list. Edit it, or have the scout plan from it.",
    );
  }
  if (critic && reading.format !== "impl") {
    throw new UserError("Only an IMPL document has a place for a critic's report.");
  }
  const other = (await listScouts()).find(
    ({ state, revises }) => state === "running" && revises?.file === source.file,
  );
  if (other) throw new UserError(`${other.id} is already revising this plan. Wait, or stop it.`);
  return source;
}
