import { unsentComments } from "../comments";
import { unmetCondition } from "../design/results";
import { stageRun, type Run } from "../run";
import type { Action } from "../schedule";
import type { Stage } from "../stages";

/** The next step towards passing a complete stage's gate, or `null` if that is for a person. */
export function nextAtGate(run: Run, stage: Stage): Action | null {
  const { plan, settings } = run.proposal;
  const { merge, auto } = stageRun(run, stage);
  if (!settings.auto || auto?.kind === "held") return null;

  const results = merge?.results ?? [];
  const checksRan = results.some((result) => plan.checks.some(({ id }) => id === result.id));
  const isAskedFor = plan.nodes.some(
    (gate) => stage.gates.includes(gate.id) && gate.declared && !unmetCondition(run, gate),
  );
  if (!checksRan || results.some(({ exit }) => exit !== 0) || isAskedFor) return null;

  // Whatever happened since the inspection may have brought a surprise.
  const isClean =
    auto?.kind === "clean" && auto.revision === run.revision && unsentComments(run).length === 0;
  return isClean
    ? { kind: "record", event: { type: "gate.passed", stage: stage.key } }
    : { kind: "inspect-gate", stage };
}

/** A policy passed its gate, so that nobody read it there. */
export function wasPassedUnread(run: Run, stage: Stage): boolean {
  const { continued, auto } = stageRun(run, stage);
  return continued && auto?.kind === "passed";
}
