import assert from "node:assert/strict";
import { test } from "node:test";
import { settle } from "./settle.js";

test("the largest debt is paid first", () => {
  const balances = new Map(Object.entries({ ana: 500, ben: -100, cy: -400 }));
  assert.deepEqual(settle(balances), [
    { from: "cy", to: "ana", cents: 400 },
    { from: "ben", to: "ana", cents: 100 },
  ]);
});
