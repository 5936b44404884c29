import assert from "node:assert/strict";
import { test } from "node:test";
import { report } from "./cli.js";

test("adds up the expenses and says who pays whom", () => {
  assert.equal(report("ana 30.00 dinner\nben 6 coffee"), "Total: $36.00\nben pays ana $12.00");
});
