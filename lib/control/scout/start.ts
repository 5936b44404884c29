import { randomBytes } from "node:crypto";
import { lstatSync } from "node:fs";
import path from "node:path";
import { emptyPlan } from "../../formats/reading";
import { listFiles } from "../../git/repository";
import type { Options } from "../../plan/settings";
import { rememberRepository } from "../../store/repositories";
import { proposeBudget } from "../budget";
import { layered, readConfig, withEnvironment } from "../config";
import { launchHeld } from "../launch";
import { cachesFor } from "../offers";
import { readPlanFile } from "../plan-file";
import { describeFinding } from "../proposal";
import { requireRepository, resolveRepos } from "../repos";
import { resolveSettings } from "../settings";
import { UserError } from "../user-error";
import { saveScout, type Scout } from "./record";
import { listScouts } from "./scouts";

export interface ScoutRequest {
  /** The feature or, with `revise`, the comments. */
  request: string;
  revise?: string;
  output?: string;
  critic: boolean;
  flags: Options;
  by: Scout["by"];
}

/** Sets a scout going in a process of its own. Asking for it is its approval. */
export async function startScout(cwd: string, asked: ScoutRequest): Promise<Scout> {
  const request = asked.request.trim();
  if (!request) {
    throw new UserError(asked.revise ? "Say what should change." : "Describe the feature.");
  }
  const current = await requireRepository(cwd);
  const output = asked.output === undefined ? null : path.resolve(cwd, asked.output);
  if (output && lstatSync(output, { throwIfNoEntry: false })) {
    throw new UserError(`${output} exists. Name another file, or change this one with --revise.`);
  }
  const revises =
    asked.revise === undefined
      ? null
      : await revisable(path.resolve(cwd, asked.revise), asked.critic);

  const flags = withEnvironment(asked.flags);
  const options = layered(await readConfig(current.dir), flags);
  const nothing = emptyPlan("impl");
  const [repo] = await resolveRepos(current, nothing, options);
  const files = new Set(await listFiles(repo, repo.base));
  // Reading needs no set-up, and nobody has approved the config's yet.
  const readiness = { setup: flags.setup, copy: flags.copy };
  const settings = await resolveSettings(nothing, { ...options, ...readiness }, cachesFor(files));
  const { maxCalls, maxMinutes, maxUsd, maxTokens } = proposeBudget(nothing, options);
  await rememberRepository(repo.dir);

  const id = `scout-${randomBytes(4).toString("hex")}`;
  const held = launchHeld("scout.js", id);
  const scout: Scout = {
    id,
    createdAt: Date.now(),
    by: asked.by,
    process: held.process,
    repo,
    request,
    revises,
    output,
    critic: asked.critic,
    flags,
    options,
    settings,
    budget: { maxCalls, maxMinutes, maxUsd, maxTokens },
    state: "running",
    reason: null,
    rounds: [],
    file: null,
    text: null,
    run: null,
    notices: [],
  };
  try {
    saveScout(scout);
  } finally {
    held.release();
  }
  return scout;
}

async function revisable(file: string, critic: boolean): Promise<Scout["revises"]> {
  const { source, reading } = readPlanFile(file);
  if (!reading.plan) {
    throw new UserError(
      `${file} cannot be read. ${reading.findings.map(describeFinding).join(" ")}`,
    );
  }
  if (reading.format === "design")
    throw new UserError("The scout cannot revise a design. Edit it.");
  if (critic && reading.format !== "impl") {
    throw new UserError("Only an IMPL document has a place for a critic's report.");
  }
  const other = (await listScouts()).find(
    ({ state, revises }) => state === "running" && revises?.file === source.file,
  );
  if (other) throw new UserError(`${other.id} is already revising this plan. Wait, or stop it.`);
  return source;
}
