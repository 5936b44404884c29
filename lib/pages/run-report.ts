import { usesWorker } from "../plan/design/subtasks";
import { wavesOf } from "../plan/waves";
import type { CommandResult } from "../plan/work";
import { shownState } from "../run/node-progress";
import { changedPaths, exemptionOf, latestOutcome, spentBy } from "../run/node-run";
import { headOf, type Proposal } from "../run/proposal";
import {
  latestProposal,
  latestStages,
  nodeRun,
  runStages,
  stageRun,
  untilNextGate,
  type Run,
} from "../run/run";
import { statusOf, type Status } from "../run/status";
import { describeLeftOut, describeReopened } from "../run/withdrawn";
import { describeRemoteTerms } from "../settings/temporal";
import { nodeCommands } from "../view/commands";
import { BACKENDS } from "../workers/backends";
import { worktreesOf } from "./worktrees";

export { statusOf };

/** What a person needs in order to decide at a terminal. */
export interface RunReport {
  status: Status;
  proposal: Proposal;
  /** The nodes that an amendment would run again. */
  rerun: string[];
  /** What the amendment does to merged waves, or what an ended run leaves out. */
  withdrawn: string | null;
  /** Each branch that the work has landed on, with its commit. */
  landed: string[];
  latest: {
    id: string;
    state: string;
    files: number;
    /** `undefined` for a node that has no worker. */
    calls?: number | null;
    notes: string[];
    worktrees: string[];
  }[];
  checks: CommandResult[];
  redBaseline: boolean;
  checkoutChanges: string[];
  next: string[];
}

export function reportOf(run: Run): RunReport {
  const stages = run.approved ? latestStages(run) : [];
  const last = stages.at(-1);
  const following = last ? untilNextGate(run, runStages(run).indexOf(last) + 1) : [];
  const redBaseline =
    !run.baselineWaived && !!run.baseline?.some((r) => r.required && r.exit !== 0);
  const merged = stages.map((stage) => stageRun(run, stage).merge?.results).findLast(Boolean);
  return {
    status: statusOf(run),
    proposal: latestProposal(run),
    rerun: run.amendment?.rerun ?? [],
    withdrawn: run.amendment ? describeReopened(run) : run.closed && describeLeftOut(run),
    landed: run.proposal.repos.flatMap(({ name, label, base, baseBranch }) => {
      const commit = headOf(run.heads, name) !== base && run.landed?.[name];
      return commit ? `${baseBranch ?? "HEAD"} of ${label}, at ${commit.slice(0, 10)}` : [];
    }),
    latest: stages
      .flatMap(({ nodes }) => nodes)
      .map((node) => {
        const { id } = node;
        const record = nodeRun(run, id);
        const outcome = latestOutcome(record);
        const deviations = outcome?.report?.interface_deviations ?? [];
        return {
          id,
          state: shownState(run, node),
          files: changedPaths(record).length,
          calls: usesWorker(node) ? spentBy(record).calls : undefined,
          worktrees: worktreesOf(run, id),
          notes: [
            ...(outcome?.notes ?? []),
            ...deviations.map(({ description }) => `Departs from a contract: ${description}`),
            ...(outcome?.report?.out_of_scope_deps ?? []).map((need) => `Asks for: ${need}`),
          ],
        };
      }),
    checks: (redBaseline ? run.baseline : merged) ?? [],
    redBaseline,
    checkoutChanges: stages.flatMap((stage) => stageRun(run, stage).checkoutChanges),
    next: following
      .flatMap(({ nodes }) => nodes)
      .map(({ id }) => {
        const exemption = exemptionOf(nodeRun(run, id));
        return exemption ? `${id} (${exemption})` : id;
      }),
  };
}

/** The facts that an approval covers, in words. */
export function termsOf({ plan, settings, repos }: Proposal): {
  waves: string[][];
  terms: [string, string][];
} {
  const { worker, workerLabel, model, sandbox } = settings;
  const { label, ceilings } = BACKENDS[worker.kind];
  const weak = Object.entries(ceilings).filter(
    ([, { enforced }]) => enforced === "no" || enforced === "if-reported",
  );
  const each = (name: string, values: string[]): [string, string][] =>
    values.map((value) => [name, value]);
  return {
    waves: wavesOf(plan),
    terms: [
      ...each(
        "Base",
        repos.map(
          (repo) => `${repo.label} ${repo.baseBranch ?? "(detached)"} at ${repo.base.slice(0, 10)}`,
        ),
      ),
      ["Worker", [workerLabel ?? label, worker.command, model].filter(Boolean).join(": ")],
      ...each(
        "Limit",
        weak.map(([name, { note }]) => `${name}: ${note}`),
      ),
      ["Sandbox", sandbox.level === "confined" ? "on" : `${sandbox.level} ${sandbox.reason ?? ""}`],
      ...(settings.temporal ? describeRemoteTerms(settings.temporal) : []),
      ...each("Copy", settings.copy),
      ...each("Install", settings.install ?? []),
      ...each("Set-up", settings.setup),
      ...plan.nodes
        .filter(({ script }) => !script?.builtIn)
        .flatMap((node) =>
          nodeCommands(node).map(({ purpose, command, remarks }): [string, string] => [
            purpose,
            `${command} (${[node.id, ...remarks].join(", ")})`,
          ]),
        ),
      ...each(
        "Check",
        plan.checks.map(({ command }) => command),
      ),
      ...each("Notify", settings.notify ? [settings.notify] : []),
      ["Commits", "Wavegate's own skip your hooks and signing; land --squash uses both"],
      ...each(
        "History",
        plan.dossier.history?.reports.length
          ? ["The plan records an earlier run. This one starts afresh."]
          : [],
      ),
    ],
  };
}
