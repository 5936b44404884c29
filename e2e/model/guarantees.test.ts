import { expect, test } from "vitest";
import { allowedDecisions } from "../../lib/run/decisions";
import { entrySchema } from "../../lib/run/events";
import { fold } from "../../lib/run/fold";
import { RUN_STATES } from "../../lib/run/scheduler";
import { FORMATS } from "./drafts";
import { oracle } from "./oracle";
import { finish, wander } from "./sequence";
import { Simulation } from "./simulation";

const SEQUENCES = Number(process.env.WAVEGATE_SEQUENCES ?? 900);

let endsThatTakeWorkBack = 0;
const events = new Set();

test.each(FORMATS)("no %s run breaks a guarantee, or is left without a way on", (format) => {
  const [states, decisions] = [new Set(), new Set()];
  for (let seed = FORMATS.indexOf(format); seed < SEQUENCES; seed += FORMATS.length) {
    const judge = oracle();
    const simulation = new Simulation(seed, (event, before, sim) => {
      states.add(sim.next.state);
      events.add(event.type);
      if (event.type === "run.ended" && event.heads) endsThatTakeWorkBack += 1;
      judge(event, before, sim);
    });
    finish(wander(simulation));
    simulation.decided.forEach((kind) => decisions.add(kind));
  }
  expect(states).toEqual(new Set(RUN_STATES));
  expect(decisions, "decisions in person.ts").toEqual(
    new Set([...RUN_STATES.flatMap(allowedDecisions), "say"]),
  );
});

// Seeds beyond the usual ones that once found a fault.
test.each([1943])("seed %i breaks no guarantee", (seed) => {
  finish(wander(new Simulation(seed, oracle())));
});

test("those sequences reached the rarest thing that an invariant is about", () => {
  expect(endsThatTakeWorkBack).toBeGreaterThan(0);
  const rare = [
    "paths.claimed",
    "repair.started",
    "gate.passed",
    "limit.reset",
    "node.asked",
    "retry.dropped",
  ];
  expect(rare.filter((type) => !events.has(type))).toEqual([]);
});

test("folding a log at once, in pieces or after storage gives the same run", () => {
  for (let seed = 0; seed < 60; seed++) {
    const { entries, run } = wander(new Simulation(seed));
    const cut = 1 + (seed % entries.length);
    const first = fold("run", entries.slice(0, cut));
    const untouched = structuredClone(first);
    expect(fold("run", entries.slice(cut), first)).toEqual(run);
    expect(first).toEqual(untouched);
    const stored = entries.map((entry) => entrySchema.parse(JSON.parse(JSON.stringify(entry))));
    expect(fold("run", stored)).toEqual(run);
  }
});
