import type { Budget } from "../../plan/budget";
import type { Dossier } from "../../plan/dossier";
import { rewindTargets } from "../../run/decisions";
import { currentStage, runStages, type Run } from "../../run/run";
import { schedule } from "../../run/scheduler";
import { stageTitle } from "../../run/stages";
import type { MeterView } from "../meter";
import { metersOf } from "../meters";
import { pathLabel } from "../node-names";
import type { Focus } from "./focus";
import { allows } from "./offers";
import { nodeLine, type NodeLine } from "./workers";

/** What surrounds a review: the spend so far, what comes next, and the other ways on. */
export interface Outlook {
  meters: MeterView[];
  /** The ceilings, if they can be changed now. */
  budget: Budget | null;
  overBudget: boolean;
  next: { title: string; nodes: (NodeLine & { owns: string[] })[] } | null;
  rewinds: { wave: number; label: string }[];
  canEnd: boolean;
  closing: Pick<Dossier, "acceptance" | "checklist"> | null;
  pullRequests: string[];
}

export function outlookOf(run: Run, focus: Focus): Outlook {
  const { acceptance, checklist } = run.proposal.plan.dossier;
  const rewinds = allows(run, "rewind") ? rewindTargets(run) : [];
  return {
    meters: metersOf(run).filter(({ label }) => label !== "Wave" && label !== "Workers now"),
    budget: allows(run, "amend") && !run.amendment && !focus.whole ? run.proposal.budget : null,
    overBudget: schedule(run).state === "over-budget",
    next: focus.earlier || run.closed ? null : nextOf(run),
    rewinds: rewinds
      .toReversed()
      .map((wave) => ({
        wave,
        label: wave === 0 ? "the approval" : `the gate after wave ${wave}`,
      })),
    canEnd: allows(run, "end"),
    closing: focus.whole ? { acceptance, checklist } : null,
    pullRequests: run.pullRequests,
  };
}

/** Everything that one Continue starts: the stages up to the following gate. */
function nextOf(run: Run): Outlook["next"] {
  const stages = runStages(run);
  const current = currentStage(run);
  const later = current ? stages.slice(stages.indexOf(current) + 1) : [];
  const gated = later.findIndex(({ gates }) => gates.length > 0);
  const started = gated === -1 ? later : later.slice(0, gated + 1);
  const named = started.find(({ wave }) => wave !== null) ?? started[0];
  if (!named) return null;
  const nodes = started.flatMap((stage) => stage.nodes);
  return {
    title: stageTitle(named),
    nodes: nodes.map((node) => ({ ...nodeLine(node), owns: node.owns.map(pathLabel) })),
  };
}
