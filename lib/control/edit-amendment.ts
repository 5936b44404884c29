import { ceilingsIn } from "../draft/budget";
import { layered } from "../draft/config";
import { readSource } from "../draft/plan-file";
import { currentRepoName } from "../draft/repos";
import { outlineOf } from "../formats/edit/outline";
import { isExplained, type UserError } from "../plan/user-error";
import { affectedNodes } from "../run/amendment";
import { latestOutcome } from "../run/node-run";
import type { Proposal } from "../run/proposal";
import { latestProposal, nodeRun, type Run } from "../run/run";
import { stagesOf } from "../run/stages";
import { runsAgain } from "../run/withdrawn";
import { loadRun } from "../store/runs";
import { patchBetween } from "../text/patch";
import { revisedProposal } from "./amend";
import { decideRun } from "./decide";
import { textOf, type Preview, type Revision } from "./edit";

/** A node that has already worked, and so could be run again. */
export interface Candidate {
  node: string;
  /** Why Wavegate proposes that it should; `null` when its work is carried over. */
  reason: string | null;
  /** It only reads, so it runs again, whatever is chosen, if any of these does. */
  follows: string[];
  /** The plan before it has changed, so it runs again in any case. */
  outdated: boolean;
}

export interface AmendmentPreview extends Preview {
  candidates: Candidate[];
}

export interface Deviation {
  node: string;
  description: string;
  affects: string[];
}

export function deviationsOf(run: Run): Deviation[] {
  return [...run.nodes].flatMap(([node, record]) =>
    (record.rewound ? [] : (latestOutcome(record)?.report?.interface_deviations ?? [])).map(
      ({ description, affects = [] }) => ({ node, description, affects }),
    ),
  );
}

export function candidatesOf(run: Run, proposal: Proposal): Candidate[] {
  const revised = proposal.plan;
  const outdated = runsAgain(run, { proposal, rerun: [] });
  const stages = stagesOf(revised);
  const readBy = (id: string): string[] => {
    const own = stages.findIndex(({ nodes, merges }) => !merges && nodes[0]?.id === id);
    return stages.slice(0, Math.max(0, own)).flatMap(({ nodes }) => nodes.map((node) => node.id));
  };
  const reasons = new Map(affectedNodes(run, revised).map(({ node, reason }) => [node, reason]));
  return revised.nodes.flatMap(({ id }) => {
    const { attempts, rewound, state } = nodeRun(run, id);
    const hasWorked = attempts.length > 0 && !rewound && state !== "skipped";
    if (!hasWorked) return [];
    const reason = reasons.get(id) ?? null;
    return { node: id, reason, follows: readBy(id), outdated: outdated.includes(id) };
  });
}

export async function previewAmendment(id: string, revision: Revision): Promise<AmendmentPreview> {
  const run = await loadRun(id);
  const { source, repos, config, flags } = latestProposal(run);
  const currentRepo = currentRepoName(repos[0], layered(config, flags));
  const text = textOf(revision, { currentRepo, budget: ceilingsIn(layered(config, flags)) });
  const patch = patchBetween(run.proposal.source.text, text);
  try {
    const proposal = await revisedProposal(run, { text, flags: {} });
    const { plan, warnings: findings } = proposal;
    return {
      text,
      patch,
      outline: outlineOf(plan),
      findings,
      candidates: candidatesOf(run, proposal),
    };
  } catch (error) {
    if (!isExplained(error)) throw error;
    const { plan } = readSource({ ...source, text }, { currentRepo });
    const findings = (error as UserError).findings ?? [
      { code: "CANNOT-RUN", severity: "error", message: error.message, remedy: "" },
    ];
    return { text, patch, outline: outlineOf(plan), findings, candidates: [] };
  }
}

/** `choices` holds the nodes about which the person disagrees with what Wavegate proposes. */
export async function proposeAmendment(
  id: string,
  revision: Revision,
  choices: Record<string, boolean>,
  seen: number,
): Promise<Run> {
  const { text, candidates } = await previewAmendment(id, revision);
  const chosen = new Map(Object.entries(choices));
  const rerun = candidates
    .filter(({ node, reason }) => chosen.get(node) ?? reason !== null)
    .map(({ node }) => node);
  return decideRun(
    id,
    { kind: "amend", text, rerun, flags: {} },
    { by: "dashboard", revision: seen },
  );
}
