import { isComplete, type Run } from "../run/run";
import { findRun } from "../store/runs";
import { stepsAhead } from "../view/design/steps-ahead";
import { checksOf } from "../view/gate/checks";
import { focusOf, hasBegun, nodesIn, stopsOf } from "../view/gate/focus";
import type { Gate } from "../view/gate/gate";
import { withHandsOn } from "../view/gate/hands-on";
import { outlookOf } from "../view/gate/outlook";
import { markRevised } from "../view/gate/owners";
import { decidedByPolicy } from "../view/gate/policies";
import { surprisesOf } from "../view/gate/surprises";
import { gateUrl } from "../view/gate/urls";
import { verdictOf } from "../view/gate/verdict";
import { workerView } from "../view/gate/workers";
import { commentsOf } from "./comments";
import { changesIn, revisionsIn, scanForStubs } from "./gate-changes";
import { additionsOf, loadHandsOn } from "./hands-on";
import { stepViews } from "./steps";
import { worktreesOf } from "./worktrees";

interface Asked {
  wave?: number;
  since: boolean;
}

export async function loadGate(id: string, asked: Asked): Promise<Gate | null> {
  const run = await findRun(id);
  return run && gateOf(run, asked);
}

export async function gateOf(run: Run, asked: Asked): Promise<Gate> {
  const { id } = run;
  const focus = focusOf(run, asked.wave);
  const workers = nodesIn(run, focus).map((node) =>
    workerView(run, node, worktreesOf(run, node.id)),
  );

  const groups = await changesIn(run, focus, workers);
  const [comments, { revised, unmoved }, scan, additions, handsOn] = await Promise.all([
    commentsOf(run),
    revisionsIn(run, focus, workers),
    scanForStubs(run, focus, workers, groups),
    focus.earlier ? [] : additionsOf(run),
    focus.earlier ? null : loadHandsOn(run),
  ]);
  const surprises = surprisesOf(run, focus, { groups, scan, unmoved });
  const revisedFiles = revised.flatMap(({ files }) => files);
  const showsSince = asked.since && revised.length > 0;
  const { wave } = focus;

  return {
    run: id,
    revision: run.revision,
    verdict: withHandsOn(run, verdictOf(run, focus, surprises), handsOn),
    stops: stopsOf(run, focus),
    begun: hasBegun(run, focus),
    settled: focus.stages.every((stage) => isComplete(run, stage)),
    surprises,
    decided: decidedByPolicy(run, focus),
    steps: focus.earlier
      ? []
      : stepsAhead(run, stepViews(run.proposal.repos[0].dir, run.proposal.plan)),
    checks: checksOf(run, focus),
    workers,
    groups: showsSince ? revised : markRevised(groups, revisedFiles),
    additions,
    handsOn,
    comments,
    since:
      revised.length === 0
        ? null
        : {
            files: revisedFiles.length,
            shown: showsSince,
            href: gateUrl(id, { wave, changes: "since" }),
            allHref: gateUrl(id, { wave }),
          },
    outlook: outlookOf(run, focus),
  };
}
