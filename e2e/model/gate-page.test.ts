import { expect, test } from "vitest";
import { exchangeOf } from "../../lib/run/conversation";
import { decide } from "../../lib/run/decisions";
import { RUN_STATES, schedule } from "../../lib/run/scheduler";
import { focusOf, nodesIn } from "../../lib/view/gate/focus";
import { lastLook } from "../../lib/view/gate/last-look";
import { surprisesOf } from "../../lib/view/gate/surprises";
import { timelineOf } from "../../lib/view/gate/timeline";
import { verdictOf } from "../../lib/view/gate/verdict";
import { workerView } from "../../lib/view/gate/workers";
import { LAND } from "./person";
import { isAtEnd } from "./sequence";
import { Simulation } from "./simulation";

const NO_EVIDENCE = { groups: [], scan: { stubs: [], truncated: false }, unmoved: [] };

/** The decisions that the gate page offers for the run's trouble, in the order that a person tries. */
function offered(run) {
  const focus = focusOf(run);
  const surprises = surprisesOf(run, focus, NO_EVIDENCE);
  const { offers, link } = verdictOf(run, focus, surprises);
  const blockers = surprises.filter(({ tone }) => tone === "danger");
  const retries = nodesIn(run, focus)
    .filter(
      (node) =>
        blockers.some(({ repair }) => repair === node.id) && workerView(run, node, []).canRetry,
    )
    .map(({ id }) => ({ kind: "retry", retries: [{ node: id }] }));
  const buttons = [
    ...offers.toReversed(),
    ...blockers.flatMap(({ lines = [] }) => lines.flatMap((line) => line.offers ?? [])),
  ];
  const onPlanPage = link?.label === "Review the plan" ? [{ kind: "approve" }] : [];
  return [...buttons.map(({ request }) => request), ...retries, ...onPlanPage].map((request) =>
    asDecision(run, request),
  );
}

function asDecision({ proposal, seq }, request) {
  if (request.kind === "land") return LAND;
  if (request.kind === "continue") return { ...request, withoutSending: true };
  if (request.kind === "amend") return { kind: "amend", proposal, rerun: [] };
  if (!request.budget) return request;
  expect(request.budget).not.toEqual({});
  const budget = { ...proposal.budget, ...request.budget };
  return { kind: "amend", proposal: { ...proposal, budget, hash: `h${seq}` }, rerun: [] };
}

test("from any state, the page's own buttons are accepted and lead to the end", () => {
  const seen = new Set();
  for (let seed = 0; seed < 165; seed++) {
    const simulation = new Simulation(seed);
    // Rare states would otherwise seldom be where the page takes over.
    const wanted = RUN_STATES[seed % RUN_STATES.length];
    for (let step = 0; step < 70; step++) {
      if (step > seed % 30 && simulation.next.state === wanted) break;
      simulation.step();
    }
    simulation.calm = true;

    for (let step = 0; step < 500; step++) {
      const { run } = simulation;
      const { state, action } = simulation.next;
      const decisions = action && step > 0 ? [] : offered(run);
      seen.add(state);
      expect(
        decisions.flatMap((decision) => decide(run, decision).refused ?? []),
        `seed ${seed}`,
      ).toEqual([]);
      const wayOn = decisions.find(({ kind }) => kind !== "discard" && kind !== "end");
      if (action) simulation.perform(action);
      else if (wayOn) simulation.decide(wayOn);
      else break;
    }
    if (!isAtEnd(simulation)) expect.fail(simulation.story());
  }
  expect([...seen].sort()).toEqual([...RUN_STATES].sort());
});

test("an answer is shown with its question, counts as a wait, and is no look at the work", () => {
  let answers = 0;
  for (let seed = 0; answers < 5; seed++) {
    expect(seed).toBeLessThan(400);
    const simulation = new Simulation(seed);
    for (let step = 0; step < 60; step++) {
      simulation.step();
      const { run, entries } = simulation;
      const { event } = entries.at(-1);
      if (event.type !== "node.told") continue;
      const [question, answer] = run.nodes.get(event.node).conversation.slice(-2);
      if (answer?.kind !== "answer" || question.kind !== "question") continue;
      answers++;
      const look = lastLook(run.id, entries);
      expect(look && schedule(look).state).not.toBe("running");
      const { waits } = timelineOf(run, entries, entries.length);
      expect(waits.bars.map(({ description }) => description).join()).toContain(
        `${event.node}: Question`,
      );

      const said = exchangeOf({ conversation: [question, { ...answer, seenBy: [1] }] }, 1);
      expect(said.map(({ kind }) => kind)).toEqual(["question", "answer"]);
      break;
    }
  }
});
