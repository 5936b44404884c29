import assert from "node:assert/strict";
import { test } from "node:test";
import { balancesOf } from "./balances.js";
import { parseExpenses } from "./parse.js";

test("whoever paid more is owed the difference", () => {
  const balances = balancesOf(parseExpenses("ana 30 dinner\nben 6 coffee"));
  assert.deepEqual(Object.fromEntries(balances), { ana: 1200, ben: -1200 });
});
