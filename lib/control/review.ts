import { readFile, writeFile } from "node:fs/promises";
import { execa } from "execa";
import { split } from "shlex";
import { parseOptions } from "../draft/config";
import { requireProposal, type Draft } from "../draft/proposal";
import { addOwnedFile } from "../formats/add-owned-file";
import type { RepoPath } from "../plan/outcome";
import type { Plan } from "../plan/plan";
import { UserError } from "../plan/user-error";
import type { Run } from "../run/run";
import type { Options } from "../settings/settings";
import { approveWithBudget } from "./amend";
import { userEnvironment } from "./launch";
import { admitPlanPath } from "./plans";
import { recordDecision } from "./record-decision";
import { draftPlanFile, findUnfinishedRun, proposeRun } from "./start";

const PROBE_TIMEOUT_MS = 15_000;
const FROM_PAGE = { by: "dashboard" } as const;

/** A plan file as a page names it, with the options that the person chose there. */
export interface PlanAddress {
  repoDir: string;
  file: string;
  flags?: Options;
}

export interface PlanFileReview extends Draft {
  unfinishedRun: string | null;
}

export async function reviewPlanFile({
  repoDir,
  file,
  flags = {},
}: PlanAddress): Promise<PlanFileReview> {
  const real = await admitPlanPath(repoDir, file);
  const [draft, unfinished] = await Promise.all([
    draftPlanFile(repoDir, real, parseOptions(flags, "A setting")),
    findUnfinishedRun(repoDir, real),
  ]);
  return { ...draft, unfinishedRun: unfinished?.id ?? null };
}

const creating = new Map<string, Promise<Run>>();

/** The run of exactly what the page showed. Two tabs that decide at once get the same one. */
async function runAsShown(address: PlanAddress, hash: string): Promise<Run> {
  const proposal = requireProposal(await reviewPlanFile(address));
  if (proposal.hash !== hash) {
    throw new UserError("The plan or its base has changed since you looked. Review it again.");
  }
  const create = async (): Promise<Run> => {
    const known = await findUnfinishedRun(address.repoDir, proposal.source.file);
    return known?.proposal.hash === hash ? known : proposeRun(proposal, "dashboard");
  };
  const run = creating.get(hash) ?? create().finally(() => creating.delete(hash));
  creating.set(hash, run);
  return run;
}

/** Returns the run, which still awaits approval if the edited `budget` changed its waves. */
export async function approvePlanFile(
  address: PlanAddress,
  hash: string,
  budget?: Options,
): Promise<Run> {
  const run = await runAsShown(address, hash);
  if (run.approved) return run;
  return approveWithBudget(
    run.id,
    { hash, budget: parseOptions(budget ?? {}, "The budget") },
    FROM_PAGE,
  );
}

export async function rejectPlanFile(address: PlanAddress, hash: string): Promise<Run> {
  return recordDecision((await runAsShown(address, hash)).id, { kind: "reject" }, FROM_PAGE);
}

/** Gives a node one more file, in the plan's own text. */
export async function addFileToPlan(
  { repoDir, file }: PlanAddress,
  node: string,
  owned: RepoPath,
): Promise<void> {
  const real = await admitPlanPath(repoDir, file);
  await writeFile(real, addOwnedFile(await readFile(real, "utf8"), node, owned));
}

/** Runs each toolchain's probe. A plan may define its own, so only a click calls this. */
export async function probeToolchains({ toolchains }: Plan): Promise<Record<string, boolean>> {
  const probes = toolchains.map(async ({ name, probe }) => {
    const [program = "", ...args] = split(probe);
    const options = {
      reject: false,
      timeout: PROBE_TIMEOUT_MS,
      stdio: "ignore",
      extendEnv: false,
    } as const;
    const { failed } = await execa(program, args, { ...options, env: userEnvironment() });
    return [name, !failed] as const;
  });
  return Object.fromEntries(await Promise.all(probes));
}
