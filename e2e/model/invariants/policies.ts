// What is decided without a person was approved, and stays inside the other guarantees.
import assert from "node:assert/strict";
import { briefContext } from "../../../lib/briefs/context";
import { changedPaths, isWorking } from "../../../lib/run/node-run";
import { currentStage, locate, nodeRun, runStages } from "../../../lib/run/run";
import { focusOf } from "../../../lib/view/gate/focus";
import { ANY, nothing, rule, STARTS } from "./rule";

const served = (id) => id.split(":")[0];
const policiesOf = (account) => account.approved.draft.policies;
const holds = (list, { repo, path }) => list.some((one) => one.repo === repo && one.path === path);

/** All that the scheduler may write by itself. Approving, granting and landing are not among it. */
const UNASKED =
  /^(paths\.claimed|repair\.started|gate\.passed|gates\.skipped|node\.(skipped|reacted)|run\.halted)$/;

function rivals({ approved }, id) {
  const { wave } = approved.plan.nodes.find((node) => node.id === served(id)) ?? {};
  return approved.plan.nodes.filter(
    (node) => typeof wave === "number" && node.wave === wave && node.id !== served(id),
  );
}

export const POLICIES = [
  rule("policies: a claim is approved, and of a free file", /^paths\.claimed/, (seen) => {
    const { account, before, event } = seen;
    const { claim, protect } = policiesOf(account);
    // No file of the model is another's test or lockfile.
    assert.equal(claim, "free");
    for (const file of event.paths) {
      assert.doesNotMatch(file.path, protect.length > 0 ? /^(\.github|kept)/ : /^\.github/);
      for (const { id, owns } of rivals(account, event.node)) {
        const record = nodeRun(before, id);
        const taken =
          record.state === "skipped" ? [] : [...changedPaths(record), ...record.granted];
        assert.ok(!holds([...owns, ...taken], file), `${id} has ${file.path}`);
      }
    }
  }),

  rule("policies: a claimed file never has two owners", ANY, ({ account, run }) => {
    for (const [id, { claimed }] of run.nodes) {
      if (claimed.length === 0 || id !== served(id)) continue;
      for (const { id: other, owns } of rivals(account, id)) {
        const has = [...owns, ...nodeRun(run, other).granted];
        nothing(
          claimed.filter((file) => holds(has, file)).map(({ path }) => path),
          `${id} and ${other}`,
        );
      }
    }
  }),

  rule(
    "policies: a repair is approved, sure and counted",
    /^(repair|wave\.blamed|run\.rew)/,
    (seen) => {
      const { account, event, memory, next } = seen;
      memory.repairs ??= [];
      if (event.type === "wave.blamed") return void (memory.blame = event.blame);
      const waveOf = (stage) => Number(/^wave-(\d+)/.exec(stage)?.[1] ?? 99);
      if (event.type === "run.rewound")
        return void (memory.repairs = memory.repairs.filter(
          (wave) => event.wave > 0 && wave <= event.wave,
        ));
      const wave = waveOf(event.stage);
      memory.repairs.push(wave);
      assert.deepEqual([memory.blame.verdict, event.nodes], ["culprit", memory.blame.nodes]);
      const used = memory.repairs.filter((one) => one === wave).length;
      assert.ok(used <= policiesOf(account).repairs, `${used} repairs`);
      assert.notEqual(next.state, "over-budget");
    },
  ),

  rule("policies: only a clean gate of Wavegate's own is passed", /^gate\.passed/, (seen) => {
    const { account, event, run } = seen;
    const { draft, plan } = account.approved;
    assert.ok(policiesOf(account).auto, "not approved");
    assert.ok(draft.checks.length > 0, "no check ran");
    nothing(account.unmet(run.heads, "on", { optionalToo: true }), "not passed");
    const stage = runStages(run).find(({ key }) => key === event.stage);
    assert.notEqual(stage, runStages(run).at(-1), "that is the landing");
    nothing(
      plan.nodes.filter(({ id, declared, when }) => declared && !when && stage.gates.includes(id)),
      "the design's own",
    );
    for (const { id } of stage.nodes) {
      const { claimed, granted, state, skipReason } = nodeRun(run, id);
      const wasRepaired = run.repairs.some(({ nodes }) => nodes.includes(id));
      assert.ok(state === "done" || skipReason, `${id} is ${state}`);
      assert.equal(granted.length, claimed.length, `${id} was granted a file`);
      assert.ok(!claimed.some(({ path }) => path === "package.json"), `${id} took a manifest`);
      assert.ok(
        !wasRepaired || !claimed.some(({ inRepair }) => inRepair),
        `${id} took in a repair`,
      );
    }
  }),

  rule("policies: a gate shows every wave that nobody has read", ANY, (seen) => {
    const { event, memory, next, run } = seen;
    memory.unread ??= new Set();
    if (event.type === "gate.passed") memory.unread.add(event.stage);
    if (event.type === "run.rewound") memory.unread.clear();
    // A gate can open again, and it shows only what lies before it.
    const keys = runStages(run).map(({ key }) => key);
    const upTo = (key) => (key ? keys.slice(0, keys.indexOf(key) + 1) : keys);
    if (event.type === "run.continued")
      upTo(event.stage).forEach((key) => memory.unread.delete(key));
    if (next.state !== "awaiting-continue" && next.state !== "done") return;
    const shown = focusOf(run).stages.map(({ key }) => key);
    const isUnread = (key) => memory.unread.has(key) && run.stages.get(key)?.continued;
    const unread = upTo(currentStage(run)?.key).filter(isUnread);
    nothing(
      unread.filter((key) => !shown.includes(key)),
      "hidden",
    );
  }),

  rule(
    "policies: a person who rewinds stands at that gate",
    /^(run\.|gate\.|wave\.merged)/,
    (seen) => {
      const { event, memory } = seen;
      if (event.type === "run.rewound") memory.wentBack = true;
      if (/continued|merged/.test(event.type)) memory.wentBack = false;
      assert.ok(event.type !== "gate.passed" || !memory.wentBack);
    },
  ),

  rule("policies: a worker is invited to ask only if approved", STARTS, (seen) => {
    const { account, event, run } = seen;
    const { stage, node } = locate(run, event.node) ?? {};
    if (!node || !isWorking(nodeRun(run, event.node))) return;
    const isInvited = briefContext(run, stage, node).asking.startsWith("You may ask");
    assert.equal(isInvited, policiesOf(account).askMinutes > 0);
  }),

  rule("policies: nothing lands or is approved unasked", ANY, ({ next }) => {
    if (next.action?.kind === "record") assert.match(next.action.event.type, UNASKED);
  }),

  rule("policies: a usage limit is waited out only if approved", ANY, ({ account, next }) => {
    if (next.action?.kind === "wait-for-limit") assert.ok(policiesOf(account).waitForLimit);
  }),

  rule(
    "policies: a node that waits for a limit has not failed",
    /^(attempt\.f|limit|run\.rew)/,
    (seen) => {
      const { account, before, event, memory, run } = seen;
      memory.limited ??= new Set();
      if (event.type === "run.rewound") memory.limited.clear();
      for (const id of event.nodes ?? []) memory.limited.delete(id);
      if (event.type !== "attempt.finished") return;
      memory.limited.delete(event.node);
      const { attempts, state } = nodeRun(before, event.node);
      if (!event.outcome.end.resetsAt || state !== "running" || attempts.length > 5) return;
      const { waitForLimit } = policiesOf(account);
      assert.equal(nodeRun(run, event.node).state, waitForLimit ? "pending" : "failed");
      if (waitForLimit) memory.limited.add(event.node);
    },
  ),

  rule("policies: no worker starts before its limit resets", STARTS, (seen) => {
    const { account, event, memory, run } = seen;
    if (!policiesOf(account).waitForLimit || !isWorking(nodeRun(run, event.node))) return;
    assert.ok(!memory.limited?.has(event.node), event.node);
  }),
];
