// A design's own gates are answered and never passed unseen, and a step is read before it runs.
import assert from "node:assert/strict";
import { composeBrief } from "../../../lib/briefs/brief";
import { briefContext } from "../../../lib/briefs/context";
import { isWorking } from "../../../lib/run/node-run";
import { locate, nodeRun } from "../../../lib/run/run";
import { questionsOf } from "../../../lib/view/design/gate-questions";
import { asksFirst } from "../drafts";
import { ANY, rule, STARTS } from "./rule";

function keepTrack({ memory, event }) {
  const known = (memory.design ??= { answers: {}, passed: new Set(), unread: false });
  if (event.type === "run.rewound" && event.wave === 0) known.passed.clear();
  if (event.answer !== undefined) known.answers[event.gates[0]] = event.answer;
  for (const gate of event.gates ?? []) known.passed.add(gate);
  if (event.gates?.length > 0) known.unread = false;
  if (event.type === "attempt.started" && event.node.endsWith(":author")) known.unread = true;

  const sentBack = (known.sentBack ??= new Set());
  for (const { node, note } of event.retries ?? []) if (note) sentBack.add(node);
  if (event.type === "attempt.finished" && event.outcome.end.kind === "finished")
    sentBack.delete(event.node);
}

export const DESIGNS = [
  rule("designs: the account", ANY, keepTrack),

  rule("designs: a click passes only what it showed", /^run\.(approved|continued)/, (seen) => {
    const shown = questionsOf(seen.before).map(({ id }) => id);
    for (const gate of seen.event.gates ?? []) assert.ok(shown.includes(gate), gate);
    if (seen.event.answer !== undefined) assert.deepEqual(seen.event.gates, shown.slice(0, 1));
  }),

  rule("designs: an answer decides on a gate, and reaches the brief", STARTS, (seen) => {
    const { account, memory, event, run } = seen;
    // Steps are written before the gate, and a conflict's resolver is in no plan.
    if (!asksFirst(account.approved.draft) || /:(author|verify)|^resolve/.test(event.node)) return;
    const { answers, passed } = memory.design;
    const isYes = answers.first?.toLowerCase() === "yes";
    assert.ok(passed.has("first") && (!isYes || passed.has("sure")), "a gate was passed unseen");

    const { stage, node } = locate(run, event.node);
    if (!node.inputs || node.swarm || !isWorking(nodeRun(run, node.id))) return;
    const brief = composeBrief(run.proposal.plan, node, briefContext(run, stage, node));
    const answer = JSON.stringify(isYes ? "yes" : answers.first || null);
    assert.ok(brief.includes(`"answer": ${answer}`), `${node.id} lacks ${answer}`);
  }),

  rule("designs: a step that was sent back, or is unread, does not run", STARTS, (seen) => {
    const { account, memory, event } = seen;
    if (!/^step-\d$/.test(event.node)) return;
    assert.ok(!memory.design.sentBack.has(`${event.node}:author`), "it was sent back");
    assert.ok(!memory.design.unread || !asksFirst(account.approved.draft), "nobody has read it");
  }),
];
