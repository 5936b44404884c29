import { authorId, subtasksOf } from "../../plan/design/subtasks";
import type { PlanNode } from "../../plan/plan";
import { exitOf } from "../../run/design/results";
import { latestOutcome } from "../../run/node-run";
import { nodeRun, type Run } from "../../run/run";
import { checkView } from "../gate/checks";
import { allowsFor } from "../gate/offers";
import type { Surprise } from "../gate/surprise";
import { attemptUrl } from "../gate/urls";

/** A node can be held up before its own first attempt: by its candidates, or by its author. */
export function failedSubtasks(run: Run, node: PlanNode): Surprise[] {
  const failures = subtasksOf(node).flatMap(({ id }) => {
    const record = nodeRun(run, id);
    const { end, commands = [] } = latestOutcome(record) ?? {};
    if (record.state !== "failed" || end?.kind !== "failed") return [];
    return { id, record, text: end.message, output: commands.at(-1) };
  });
  const [first] = failures;
  if (!first || !allowsFor(run, "retry", node.id)) return [];
  const lines = failures.map(({ id, record, text }) => {
    return { path: id, href: attemptUrl(run.id, id, record.attempts.length), text };
  });
  const found = { tone: "danger", glyph: "cross", lines, repair: node.id } as const;
  if (node.swarm) return [{ ...found, title: `Candidates for ${node.id} failed` }];

  const { id, record, output } = first;
  if (id === authorId(node.id) || !output)
    return [{ ...found, title: `The step ${node.id} could not be written` }];
  const whose = record.editedByHand ? "Your version of the step" : "The step";
  const title = `${whose} ${node.id} fails its verification`;
  return [{ ...found, title, outputs: output.exit === 0 ? [] : [checkView(run, output)] }];
}

/** The design goes on after it, but it is no pass. */
export function allowedExit(run: Run, { id }: PlanNode): Surprise | false {
  const exit = exitOf(run, id);
  const output = latestOutcome(nodeRun(run, id))?.commands.findLast((one) => one.id === "script");
  if (!exit || !output) return false;
  const mark = { label: "Allowed", tone: "warn", glyph: "alert" } as const;
  return {
    tone: "warn",
    glyph: "alert",
    title: `${id} exited with ${exit}`,
    detail: "The design allows that, so the run went on.",
    outputs: [{ ...checkView(run, output), mark }],
  };
}
