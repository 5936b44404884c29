// Nothing that is said is dropped unsaid, and a node that is stopped stays so.
import assert from "node:assert/strict";
import { composeBrief } from "../../../lib/briefs/brief";
import { briefContext } from "../../../lib/briefs/context";
import { isWorking } from "../../../lib/run/node-run";
import { locate, nodeRun } from "../../../lib/run/run";
import { statusOf } from "../../../lib/run/status";
import { focusOf, nodesIn } from "../../../lib/view/gate/focus";
import { nodeSurprises } from "../../../lib/view/gate/node-surprises";
import { ANY, rule, STARTS } from "./rule";

/** What each node is owed, and what it has asked, going by the events alone. */
function keepTrack({ memory, event, before, run }) {
  const talk = (memory.talk ??= { owed: new Map(), asked: new Map(), stopped: new Set() });
  const { node } = event;
  const owed = (id) => talk.owed.get(id) ?? [];
  const owe = (id, text) => {
    talk.owed.set(id, [...owed(id), { text, seen: false }]);
    talk.asked.delete(id);
  };
  if (event.type === "node.told") owe(node, event.text);
  if (event.type === "node.asked") talk.asked.set(node, event.text);
  for (const retry of event.retries ?? []) {
    if (retry.note && !locate(run, retry.node).node.swarm) owe(retry.node, retry.note);
  }
  if (event.type === "attempt.heard") {
    const { text } = nodeRun(run, node).conversation[event.message];
    for (const one of owed(node)) one.seen ||= one.text === text;
  }
  if (event.type === "attempt.started") {
    // An attempt that only finishes an acceptance has no worker to read anything.
    const reads = isWorking(nodeRun(run, node)) || nodeRun(before, node).state !== "interrupted";
    for (const one of owed(node)) one.seen ||= reads;
  }
  if (event.type === "attempt.finished" && event.outcome.end.kind === "finished") {
    talk.owed.set(
      node,
      owed(node).filter(({ seen }) => !seen),
    );
  }
}

const DECIDES_AGAIN =
  /^(nodes\.retried|comments\.sent|paths\.granted|result\.edited|run\.(resumed|approved|rewound))/;

export const CONVERSATION = [
  rule("conversation: the account", ANY, keepTrack),

  rule("conversation: a brief holds all that is owed", STARTS, ({ memory, event, run }) => {
    const owed = memory.talk.owed.get(event.node) ?? [];
    // The agent that resolves a conflict is no node of the plan, and has a brief of its own.
    const { stage, node } = locate(run, event.node) ?? {};
    if (!node || owed.length === 0 || !isWorking(nodeRun(run, event.node))) return;
    const brief = composeBrief(run.proposal.plan, node, briefContext(run, stage, node));
    const [, notes = ""] = brief.split("## Note for this attempt");
    for (const { text } of owed) assert.ok(notes.includes(text), `${event.node} lacks ${text}`);
  }),

  rule("conversation: a gate shows all that is owed", ANY, ({ memory, next, run }) => {
    if (!/^(blocked|awaiting-continue|done)$/.test(next.state)) return;
    if (![...memory.talk.owed.values()].some((owed) => owed.length > 0)) return;
    for (const node of nodesIn(run, focusOf(run))) {
      const owed = memory.talk.owed.get(node.id) ?? [];
      const lines = nodeSurprises(run, node, []).flatMap((surprise) => surprise.lines ?? []);
      const shown = lines.map(({ text }) => text);
      for (const { text } of owed.slice(0, 5)) assert.ok(shown.includes(text), text);
    }
  }),

  rule(
    "conversation: a question stands until a reply",
    /^(node\.(asked|told)|attempt\.fin)/,
    (seen) => {
      const { memory, event, run } = seen;
      const nodes = statusOf(run).nodes.flatMap((one) => [one, ...(one.aides ?? [])]);
      const question = nodes.find(({ id }) => id === event.node)?.question;
      if (event.type === "node.asked") assert.ok(question.includes(event.text));
      if (event.type === "node.told") assert.equal(question, null);
      const last = nodeRun(run, event.node).conversation.findLast(({ kind }) => kind !== "report");
      const isLatest =
        last?.text === memory.talk.asked.get(event.node) && last?.state !== "set-aside";
      if (last && isLatest && last.seenBy[0] === event.attempt && question !== undefined) {
        assert.ok(question?.includes(last.text), "its attempt took it along");
      }
    },
  ),

  rule("conversation: only a person restarts a stopped node", ANY, (seen) => {
    const { memory, event, before } = seen;
    const { stopped } = memory.talk;
    if (DECIDES_AGAIN.test(event.type)) return stopped.clear();
    if (event.type === "node.stop-requested") stopped.add(event.node);
    // It may have been done by the time that it was told to end.
    if (event.type === "attempt.finished" && event.outcome.end.kind !== "stopped")
      stopped.delete(event.node);
    // Its step was found verified, so it stands stopped no longer.
    for (const id of stopped) if (nodeRun(before, id).state === "skipped") stopped.delete(id);
    if (event.type === "attempt.started") assert.ok(!stopped.has(event.node), event.node);
    if (/^node\.(told|stop-requested)/.test(event.type))
      assert.equal(nodeRun(before, event.node).state, "running");
  }),
];
