import assert from "node:assert/strict";
import { test } from "node:test";
import { parseExpenses } from "./parse.js";

test("reads one expense per line", () => {
  assert.deepEqual(parseExpenses("ana 30.10 late dinner\n\n"), [
    { payer: "ana", cents: 3010, label: "late dinner" },
  ]);
});

test("names the line that it cannot read", () => {
  assert.throws(() => parseExpenses("ana 1 tea\nben"), /Line 2/);
});
