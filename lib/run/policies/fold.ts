import { includesPath } from "../../plan/outcome";
import { unsentComments } from "../comments";
import { workersOf } from "../design/fold-rules";
import type { EventOf } from "../events";
import { tell } from "../fold-conversation";
import { askAgain, update } from "../fold-nodes";
import { changedPaths } from "../node-run";
import { nodeRun, stageRun, type Run, type StageRun } from "../run";
import { resumeTime } from "./usage-limit";

type PolicyEvent = EventOf<
  "paths.claimed" | "repair.started" | "gate.inspected" | "gate.passed" | "limit.reset"
>;

export function applyPolicyEvent(run: Run, event: PolicyEvent): void {
  const updateStage = (key: string, change: Partial<StageRun>): void => {
    run.stages.set(key, { ...stageRun(run, { key }), ...change });
  };
  switch (event.type) {
    case "paths.claimed": {
      const { granted, claimed } = nodeRun(run, event.node);
      const claims = event.paths.map((file) => ({ ...file, inRepair: event.inRepair ?? false }));
      const change = { granted: [...granted, ...event.paths], claimed: [...claimed, ...claims] };
      return update(run, event.node, change);
    }
    case "repair.started": {
      const { stage, nodes, command, note } = event;
      run.repairs = [...run.repairs, { stage, nodes, command }];
      for (const id of nodes) {
        askAgain(run, id);
        for (const worker of workersOf(run, id)) tell(run, worker, "wavegate", note);
      }
      return;
    }
    case "gate.inspected": {
      // Once held it stays so, or deleting the last comment would set the run going.
      const isHeld = event.surprises > 0 || unsentComments(run).length > 0;
      return updateStage(event.stage, {
        auto: isHeld ? { kind: "held" } : { kind: "clean", revision: run.revision },
      });
    }
    case "gate.passed":
      return updateStage(event.stage, { continued: true, auto: { kind: "passed" } });
    case "limit.reset":
      for (const id of event.nodes) update(run, id, { limitedUntil: undefined });
  }
}

/** A node that is to wait for a usage limit has not failed: it is still owed its attempt. */
export function afterAttempt(run: Run, id: string, at: number): void {
  releaseUnusedClaims(run, id);
  const record = nodeRun(run, id);
  const limitedUntil = record.state === "failed" ? resumeTime(run, record, at) : undefined;
  if (limitedUntil === undefined) return;
  update(run, id, { state: "pending", request: record.attempts.at(-1)?.request, limitedUntil });
}

/** A claim lasts while its attempt runs, and then for as long as the node's work changes the file. */
export function releaseUnusedClaims(run: Run, id: string): void {
  const record = nodeRun(run, id);
  if (record.claimed.length === 0) return;
  const isOpen = record.attempts.some(({ outcome }) => !outcome);
  const kept = record.state === "skipped" ? [] : isOpen ? record.claimed : changedPaths(record);
  const unused = record.claimed.filter((file) => !includesPath(kept, file));
  update(run, id, {
    claimed: record.claimed.filter((file) => !includesPath(unused, file)),
    granted: record.granted.filter((file) => !includesPath(unused, file)),
  });
}
