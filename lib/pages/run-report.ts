import { runModelFor } from "../plan/agents";
import { kindsIn } from "../plan/worker-choice";
import { wavesOf } from "../plan/waves";
import { headOf, type Proposal } from "../run/proposal";
import { latestProposal, type Run } from "../run/run";
import { statusOf, type Status } from "../run/status";
import { describeLeftOut, describeReopened, runsAgain } from "../run/withdrawn";
import { describeRemoteTerms } from "../settings/temporal";
import { nodeCommands } from "../view/commands";
import type { Gate } from "../view/gate/gate";
import { BACKENDS } from "../workers/backends";
import { workerTerms } from "./worker-terms";
import { gateOf } from "./gate";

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
  /** What the gate page shows, or why the repository cannot say. */
  gate: Gate | string;
}

export async function reportOf(run: Run): Promise<RunReport> {
  return {
    status: statusOf(run),
    proposal: latestProposal(run),
    rerun: runsAgain(run),
    withdrawn: run.amendment ? describeReopened(run) : run.closed && describeLeftOut(run),
    landed: run.proposal.repos.flatMap(({ name, label, base, baseBranch }) => {
      const commit = headOf(run.heads, name) !== base && run.landed?.[name];
      return commit ? `${baseBranch ?? "HEAD"} of ${label}, at ${commit.slice(0, 10)}` : [];
    }),
    gate: await gateOf(run, { since: false }).catch((error: Error) => error.message),
  };
}

/** The facts that an approval covers, in words. */
export function termsOf({ plan, settings, repos }: Proposal): {
  waves: string[][];
  terms: [string, string][];
} {
  const { worker, workerLabel, sandbox } = settings;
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
      ...kindsIn(plan.nodes, worker).flatMap((kind): [string, string][] => {
        const { label, ceilings, install } = BACKENDS[kind];
        const weak = Object.entries(ceilings).filter(
          ([, { enforced }]) => enforced === "no" || enforced === "if-reported",
        );
        const name = (kind === worker.kind && workerLabel) || label;
        return [
          [
            "Worker",
            [name, !install && worker.command, runModelFor(kind, settings)]
              .filter(Boolean)
              .join(": "),
          ],
          ...workerTerms(settings, kind),
          ...each(
            "Limit",
            weak.map(([name, { note }]) => `${name}: ${note}`),
          ),
        ];
      }),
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
        plan.checks.map(({ command, required }) => (required ? command : `${command} (optional)`)),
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
