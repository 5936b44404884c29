import assert from "node:assert/strict";
import { test } from "node:test";
import { formatCents } from "./money.js";

test("formats cents as dollars", () => {
  assert.equal(formatCents(1250), "$12.50");
});
