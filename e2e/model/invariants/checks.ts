// Guarantee 4: gates, and what reaches the result branch or lands.
import assert from "node:assert/strict";
import { ANY, nothing, rule, STARTS } from "./rule";

const isBase = (heads) => Object.values(heads).every((head) => head.startsWith("base"));

function ancestors(plan, id, found = new Set()) {
  for (const dep of plan.nodes.find((node) => node.id === id)?.deps ?? []) {
    if (!found.has(dep)) ancestors(plan, dep, found.add(dep));
  }
  return found;
}

export const CHECKS = [
  rule("4: nothing starts behind a gate until a person goes on", STARTS, ({ account, event }) => {
    const { plan } = account.approved;
    const before = ancestors(plan, event.node.replace(/:\d+$/, ""));
    for (const gate of plan.nodes.filter(
      ({ id, kind }) => kind === "human-gate" && before.has(id),
    )) {
      const { when } = gate;
      if (when && account.answers.get(when.node)?.[when.field] !== when.equals) continue;
      const unseen = (id) => (account.started.get(id) ?? -1) > account.continuedAt;
      nothing([...ancestors(plan, gate.id)].filter(unseen), `nobody saw, at ${gate.id}`);
    }
  }),

  rule(
    "4: a wave's gate opens only on checked trees",
    /^(run\.continued|gate\.passed)/,
    ({ account, event, run }) => {
      if (!event.stage.startsWith("wave-")) return;
      nothing(account.unmet(run.heads, account.destinationOf(event.stage)), "not passed");
    },
  ),

  rule("4: the result branch holds only what once passed", ANY, ({ account, event, memory }) => {
    memory.green ??= new Set();
    if (/^((wave|additions)\.checked|run\.(approved|resumed)|result\.edited)/.test(event.type)) {
      for (const { heads, stage } of account.merges) {
        if (account.unmet(heads, account.destinationOf(stage)).length === 0)
          memory.green.add(JSON.stringify(heads));
      }
    }
    if (event.type !== "branch.moved" || isBase(event.heads)) return;
    assert.ok(memory.green.has(JSON.stringify(event.heads)), "these trees never did");
  }),

  rule("4: a run that is done has passed every check", ANY, ({ account, next, run }) => {
    if (next.state === "done") nothing(account.unmet(run.heads), "not passed");
  }),

  rule("4: what lands was checked", /^run\.landed/, ({ account, event, before }) => {
    if (before.landing) return nothing(account.unmet(event.heads), "not passed");
    const isElsewhere = ([repo, head]) => isBase([head]) || account.mergedByOthers[repo] === head;
    assert.ok(Object.entries(event.heads).every(isElsewhere), "nobody asked for it or merged it");
  }),

  rule("4: what is pushed for review was checked", /^landing\.proposed/, ({ account, run }) => {
    nothing(account.unmet(run.heads), "not passed");
  }),

  rule("4: nothing that was dropped lands", /^run\.landed/, ({ account, event, world }) => {
    const files = Object.values(event.heads).flatMap((head) =>
      Object.entries(world.at(head).files),
    );
    const dropped = files.filter(([, contents]) => account.dropped.has(contents));
    nothing(
      dropped.map(([path]) => path),
      "dropped",
    );
  }),
];
