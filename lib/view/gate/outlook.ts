import type { Budget } from "../../plan/budget";
import type { Dossier } from "../../plan/dossier";
import { rewindTargets } from "../../run/decisions";
import { isRuledOut } from "../../run/design/results";
import { exemptionOf, type Exemption } from "../../run/node-run";
import { currentStage, nodeRun, runStages, untilNextGate, type Run } from "../../run/run";
import { stageTitle } from "../../run/stages";
import { questionsOf, type GateQuestion } from "../design/gate-questions";
import type { MeterView } from "../meter";
import { metersOf } from "../meters";
import { pathLabel } from "../node-names";
import { amendUrl } from "../urls";
import { hasBegun, type Focus } from "./focus";
import { landingView, type LandingView } from "./landing";
import { allows } from "./offers";
import { nodeLine, type NodeLine } from "./workers";

/** What surrounds a review: the spend so far, what comes next, and the other ways on. */
export interface Outlook {
  meters: MeterView[];
  /** The ceilings, if they can be changed now. Away from a gate, approving new ones resumes. */
  budget: { ceilings: Budget; hash: string; resumes: boolean } | null;
  questions: GateQuestion[];
  next: {
    title: string;
    nodes: (NodeLine & { owns: string[]; exemption: Exemption | null })[];
  } | null;
  rewinds: { wave: number; label: string }[];
  canEnd: boolean;
  canDiscard: boolean;
  amendHref: string | null;
  /** An amendment that does not name it keeps the plan as it was read. */
  planFile: string;
  closing: Pick<Dossier, "acceptance" | "checklist"> | null;
  landing: LandingView | null;
}

export function outlookOf(run: Run, focus: Focus): Outlook {
  const { plan, budget, hash } = run.proposal;
  const { acceptance, checklist } = plan.dossier;
  const rewinds = allows(run, "rewind") ? rewindTargets(run) : [];
  return {
    meters: metersOf(run).filter(({ label }) => label !== "Wave" && label !== "Workers now"),
    budget:
      allows(run, "end") && !focus.earlier
        ? { ceilings: budget, hash, resumes: !allows(run, "continue") }
        : null,
    questions: focus.earlier ? [] : questionsOf(run),
    next: focus.earlier || run.closed ? null : nextOf(run, hasBegun(run, focus)),
    rewinds: rewinds.toReversed().map((wave) => ({
      wave,
      label: wave === 0 ? "the approval" : `the gate after wave ${wave}`,
    })),
    canEnd: allows(run, "end"),
    canDiscard: allows(run, "discard"),
    amendHref: allows(run, "amend") ? amendUrl(run.id) : null,
    planFile: run.proposal.source.file,
    closing: focus.whole ? { acceptance, checklist } : null,
    landing: focus.earlier ? null : landingView(run),
  };
}

/** Everything that one Continue starts: the stages up to the following gate. */
function nextOf(run: Run, begun: boolean): Outlook["next"] {
  const stages = runStages(run);
  const current = currentStage(run);
  const isBehind = begun || current?.nodes.length === 0;
  const started = current ? untilNextGate(run, stages.indexOf(current) + Number(isBehind)) : [];
  const named = started.find(({ wave }) => wave !== null) ?? started[0];
  if (!named) return null;
  const nodes = started.flatMap((stage) => stage.nodes);
  return {
    title: stageTitle(named),
    nodes: nodes.map((node) => ({
      ...nodeLine(node),
      owns: node.owns.map(pathLabel),
      exemption: exemptionOf(nodeRun(run, node.id)) ?? (isRuledOut(run, node) ? "skipped" : null),
    })),
  };
}
