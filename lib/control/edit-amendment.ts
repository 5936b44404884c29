import { layered } from "../draft/config";
import { readSource } from "../draft/plan-file";
import { currentRepoName } from "../draft/repos";
import { outlineOf } from "../formats/edit/outline";
import type { Plan } from "../plan/plan";
import { isExplained, type UserError } from "../plan/user-error";
import { affectedNodes } from "../run/amendment";
import { latestOutcome } from "../run/node-run";
import { latestProposal, nodeRun, type Run } from "../run/run";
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

export function candidatesOf(run: Run, revised: Plan): Candidate[] {
  const reasons = new Map(affectedNodes(run, revised).map(({ node, reason }) => [node, reason]));
  return revised.nodes.flatMap(({ id }) => {
    const { attempts, rewound, state } = nodeRun(run, id);
    const hasWorked = attempts.length > 0 && !rewound && state !== "skipped";
    return hasWorked ? { node: id, reason: reasons.get(id) ?? null } : [];
  });
}

export async function previewAmendment(id: string, revision: Revision): Promise<AmendmentPreview> {
  const run = await loadRun(id);
  const { source, repos, config, flags } = latestProposal(run);
  const currentRepo = currentRepoName(repos[0], layered(config, flags));
  const text = textOf(revision, currentRepo);
  const patch = patchBetween(run.proposal.source.text, text);
  try {
    const { plan, warnings: findings } = await revisedProposal(run, { text, flags: {} });
    return { text, patch, outline: outlineOf(plan), findings, candidates: candidatesOf(run, plan) };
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
