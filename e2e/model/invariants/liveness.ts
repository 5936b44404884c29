// That a run can also be finished is tested at the end of each sequence.
import assert from "node:assert/strict";
import { decide } from "../../../lib/run/decisions";
import { LAND } from "../person";
import { ANY, live, rule } from "./rule";

export const LIVENESS = [
  rule("liveness: a landing sets no work going", /^(trees|landing|request)\./, ({ next }) => {
    assert.notEqual(next.state, "running", "it has no runner");
  }),

  rule("liveness: the runner waits only for something", ANY, ({ next, run }) => {
    if (/^(wait|abort)$/.test(next.action?.kind))
      assert.ok(live(run).length > 0, "nothing is live");
  }),

  rule("liveness: however badly it goes, a run can be left", ANY, ({ next, run }) => {
    if (/^(landed|rejected|ended|done)$/.test(next.state) || run.landing) return;
    const ways = [{ kind: "stop" }, { kind: "end" }, { kind: "reject" }, LAND];
    assert.ok(
      ways.some((way) => !decide(run, way).refused),
      `not from ${next.state}`,
    );
  }),
];
