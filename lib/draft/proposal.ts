import type { Reading } from "../formats/read-plan";
import { listFiles, type Repo } from "../git/repository";
import { untrackedCopies } from "../git/copied-files";
import type { Budget } from "../plan/budget";
import { hasErrors, type Finding } from "../plan/finding";
import { likelyStrays } from "../plan/likely-strays";
import { CURRENT_REPO, plainChecks, type Plan } from "../plan/plan";
import { withProtected } from "../plan/protected";
import { isExplained, UserError } from "../plan/user-error";
import { withoutLines } from "../plan/without-lines";
import type { Proposal } from "../run/proposal";
import type { SettingKey } from "../settings/fields";
import { frozenPolicies } from "../settings/policies";
import type { Options } from "../settings/settings";
import { canonicalJson } from "../text/canonical-json";
import { hashOf } from "../text/hash";
import { agentWarnings } from "./agent-warnings";
import { proposeBudget } from "./budget";
import { copiedSources } from "./check-warnings";
import { withoutClaimable } from "./claimable";
import { CONFIG_FILE, layered } from "./config";
import { newLookups, type Lookups } from "./lookups";
import { needsSetting } from "./needs-setting";
import { environmentWarnings } from "./environment-warnings";
import { placeList } from "./list-documents";
import { cachesFor, detectOffers, readinessWarnings, stillOpen, type Offers } from "./offers";
import { unknownOptionalChecks, withOptionalChecks } from "./optional-checks";
import type { PlanSource } from "./plan-file";
import { resolveTemporal } from "./remote-settings";
import { resolveRepos } from "./repos";
import { probeRun } from "./run-probes";
import { resolveSettings } from "./settings";

const ONLY_DRAWN =
  "A compiled workflow can be validated and drawn, but does not say enough to be run.";

const NOTHING_TO_RUN = "Every task of this list is done, so there is nothing to run.";

export interface ProposalInput {
  repo: Repo;
  source: PlanSource;
  reading: Reading;
  config: Options;
  flags: Options;
  /** The repositories of a run that has begun, whose bases no longer move. */
  pinned?: Proposal["repos"];
  /** What a run has frozen of its list's place and documents. */
  listed?: Plan["taskList"];
  lookups?: Lookups;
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
  /** The setting that would remove the obstacle, and the obstacle without the advice of a flag. */
  needs?: { key: SettingKey; fact: string };
  /** The plan's own checks, whether or not a setting replaces them. */
  ownChecks: string[];
}

/** Reads the repository, and runs none of the plan's commands. */
export async function draftProposal(input: ProposalInput): Promise<Draft> {
  const { repo, source, config, flags, lookups: once = newLookups() } = input;
  const options = layered(config, flags);
  const plan =
    input.reading.plan &&
    withProtected(
      withOptionalChecks(withChecks(input.reading.plan, options.check), options.optionalCheck),
      options.protect,
    );
  const reading = { ...input.reading, plan, findings: [...input.reading.findings] };
  const budget = plan && proposeBudget(plan, options);
  const offers = { install: [], check: [], copy: [] };
  const ownChecks = input.reading.plan?.checks.map(({ command }) => command) ?? [];
  const draft: Draft = {
    source,
    reading,
    budget,
    offers,
    ownChecks,
    proposal: null,
    obstacle: null,
  };
  if (!plan || !budget) return draft;
  if (plan.viewOnly) return { ...draft, obstacle: ONLY_DRAWN };
  if (
    plan.taskList &&
    plan.nodes.every(({ kind }) => kind !== "agent") &&
    !hasErrors(reading.findings)
  )
    return { ...draft, obstacle: NOTHING_TO_RUN };

  if (!flags.check) reading.findings.push(...replacedChecks(ownChecks, config.check));

  try {
    const places = [plan.repos, plan.currentRepoName, plan.target, options.repo, options.base];
    const repos =
      input.pinned ?? (await once(["repos", places], () => resolveRepos(repo, plan, options)));
    if (plan.taskList) {
      const place = { plan, source, repo: repos[0] };
      const { list, findings } = await placeList(plan.taskList, place, once, input.listed);
      plan.taskList = list;
      reading.findings.push(...findings);
    }
    const files = await filesByRepo(repos, once);
    const own = files[CURRENT_REPO] ?? new Set<string>();
    const hasChecks = plan.checks.length > 0;
    const detected = await once(["offers", repos[0].base], () => detectOffers(repos[0], own));
    draft.offers = stillOpen(detected, options, hasChecks);
    const { copy = [] } = options;
    const untracked = await once(["copies", repos[0].dir, copy], () =>
      untrackedCopies(repos[0].dir, copy),
    );
    reading.findings.push(
      ...unknownOptionalChecks(plan, options.optionalCheck),
      ...withoutClaimable(likelyStrays(plan, files), { plan, repos, source }, options),
      ...readinessWarnings(draft.offers, hasChecks),
      ...copiedSources(untracked, own),
      ...environmentWarnings({
        checkout: repos[0].dir,
        files: own,
        commands: [
          ...(options.install ?? []),
          ...(options.setup ?? []),
          ...plan.checks.map(({ command }) => command),
        ],
      }),
    );
    if (hasErrors(reading.findings)) return draft;

    const chosen = {
      ...(await resolveSettings(plan, options, cachesFor(own), once)),
      ...frozenPolicies(options),
    };
    if (options.temporal) {
      chosen.temporal = await resolveTemporal("runner", options.temporal, options, repos);
    }
    const { settings, findings } = await probeRun(plan, chosen, repos[0].dir, once);
    reading.findings.push(...findings, ...(await agentWarnings(plan, settings, repos[0])));
    const warnings = reading.findings;
    const proposal = { plan, budget, settings, repos, source, config, flags, warnings };
    draft.proposal = sealed({ ...proposal, freezesContracts: true });
  } catch (error) {
    if (!isExplained(error)) throw error;
    draft.obstacle = error.message;
    if (needsSetting(error)) draft.needs = { key: error.key, fact: error.fact };
  }
  return draft;
}

async function filesByRepo(
  repos: Proposal["repos"],
  once: Lookups,
): Promise<Record<string, Set<string>>> {
  const lists = repos.map(async (repo) => {
    const list = async (): Promise<Set<string>> => new Set(await listFiles(repo, repo.base));
    return [repo.name, await once(["files", repo.gitDir, repo.base], list)] as const;
  });
  return Object.fromEntries(await Promise.all(lists));
}

/** The config was written for no plan in particular, so its author may not expect this. */
function replacedChecks(own: string[], configured: string[] | undefined): Finding[] {
  const lost = configured ? own.filter((command) => !configured.includes(command)) : [];
  if (lost.length === 0) return [];
  const message = `The checks in ${CONFIG_FILE} replace the plan's. These will not run: ${lost.join("; ")}`;
  const remedy = "Add them to the checks if they should.";
  return [{ code: "CHECKS-REPLACED", severity: "warning", message, remedy }];
}

function withChecks(plan: Plan, commands: string[] | undefined): Plan {
  return commands ? { ...plan, checks: plainChecks(commands) } : plan;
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
  const covered = canonicalJson({
    plan: { ...withoutLines(plan), budget: {} },
    budget,
    settings,
    bases,
  });
  return { ...proposal, hash: hashOf(covered) };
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
