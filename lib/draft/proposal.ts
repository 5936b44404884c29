import { createHash } from "node:crypto";
import type { Reading } from "../formats/read-plan";
import { listFiles, type Repo } from "../git/repository";
import type { Budget } from "../plan/budget";
import { hasErrors, type Finding } from "../plan/finding";
import { likelyStrays } from "../plan/likely-strays";
import { CURRENT_REPO, type Plan } from "../plan/plan";
import { isExplained, UserError } from "../plan/user-error";
import type { Proposal } from "../run/proposal";
import type { Options } from "../settings/settings";
import { canonicalJson } from "../text/canonical-json";
import { agentWarnings } from "./agent-warnings";
import { proposeBudget } from "./budget";
import { layered } from "./config";
import { cachesFor, detectOffers, readinessWarnings, stillOpen, type Offers } from "./offers";
import type { PlanSource } from "./plan-file";
import { resolveTemporal } from "./remote-settings";
import { resolveRepos } from "./repos";
import { resolveSettings } from "./settings";

const ONLY_DRAWN =
  "A compiled workflow can be validated and drawn, but does not say enough to be run.";

export interface ProposalInput {
  repo: Repo;
  source: PlanSource;
  reading: Reading;
  config: Options;
  flags: Options;
  /** The repositories of a run that has begun, whose bases no longer move. */
  pinned?: Proposal["repos"];
}

/** A plan as it would run here, worked out as far as it can be. */
export interface Draft {
  source: PlanSource;
  /** Its plan has the checks that will run, and its findings include the repository's. */
  reading: Reading;
  budget: Budget | null;
  offers: Offers;
  /** `null` when the plan has errors or there is an obstacle. */
  proposal: Proposal | null;
  /** Why this machine cannot run the plan, such as a missing worker. */
  obstacle: string | null;
}

/** Reads the repository, and runs none of the plan's commands. */
export async function draftProposal(input: ProposalInput): Promise<Draft> {
  const { repo, source, config, flags } = input;
  const options = layered(config, flags);
  const plan = input.reading.plan && withChecks(input.reading.plan, options.check);
  const reading = { ...input.reading, plan, findings: [...input.reading.findings] };
  const budget = plan && proposeBudget(plan, options);
  const offers = { install: [], check: [], copy: [] };
  const draft: Draft = { source, reading, budget, offers, proposal: null, obstacle: null };
  if (!plan || !budget) return draft;
  if (plan.viewOnly) return { ...draft, obstacle: ONLY_DRAWN };

  try {
    const repos = input.pinned ?? (await resolveRepos(repo, plan, options));
    const files = await filesByRepo(repos);
    const own = files[CURRENT_REPO] ?? new Set<string>();
    const hasChecks = plan.checks.length > 0;
    draft.offers = stillOpen(await detectOffers(repos[0], own), options, hasChecks);
    reading.findings.push(
      ...likelyStrays(plan, files),
      ...readinessWarnings(draft.offers, hasChecks),
    );
    if (hasErrors(reading.findings)) return draft;

    const settings = await resolveSettings(plan, options, cachesFor(own));
    if (options.temporal) {
      settings.temporal = await resolveTemporal("runner", options.temporal, options, repos);
    }
    reading.findings.push(...(await agentWarnings(plan, settings, repos[0])));
    const warnings = reading.findings;
    draft.proposal = sealed({ plan, budget, settings, repos, source, config, flags, warnings });
  } catch (error) {
    if (!isExplained(error)) throw error;
    draft.obstacle = error.message;
  }
  return draft;
}

async function filesByRepo(repos: Proposal["repos"]): Promise<Record<string, Set<string>>> {
  const lists = repos.map(
    async (repo) => [repo.name, new Set(await listFiles(repo, repo.base))] as const,
  );
  return Object.fromEntries(await Promise.all(lists));
}

function withChecks(plan: Plan, commands: string[] | undefined): Plan {
  if (!commands) return plan;
  const checks = commands.map((command, index) => ({
    id: `check-${index + 1}`,
    command,
    shell: true,
    repo: CURRENT_REPO,
    required: true,
    fix: false,
  }));
  return { ...plan, checks };
}

/** Gives a proposal the hash that its approval covers. */
export function sealed(proposal: Omit<Proposal, "hash">): Proposal {
  const { plan, budget, settings, repos } = proposal;
  const bases = repos.map(({ name, gitDir, base, baseBranch }) => ({
    name,
    gitDir,
    base,
    baseBranch,
  }));
  // Without the plan's own ceilings, which count only through `budget`.
  const covered = canonicalJson({ plan: { ...plan, budget: {} }, budget, settings, bases }, [
    "line",
  ]);
  return { ...proposal, hash: createHash("sha256").update(covered).digest("hex") };
}

export function describeFinding({ code, line, message, remedy }: Finding): string {
  return `${code}${line === undefined ? "" : ` (line ${line})`}: ${message} ${remedy}`;
}

export function requireProposal({ proposal, obstacle, reading, source }: Draft): Proposal {
  if (proposal) return proposal;
  const errors = reading.findings.filter(({ severity }) => severity === "error");
  if (errors.length === 0) throw new UserError(obstacle ?? `${source.file} holds no plan to run.`);
  const lines = errors.map((finding) => `  ${describeFinding(finding)}`);
  throw new UserError([`${source.file} cannot be run:`, ...lines].join("\n"), reading.findings);
}
