import assert from "node:assert/strict";
import { test } from "node:test";
import { formatCents } from "./money.js";

test("formats cents as dollars", () => {
  assert.equal(formatCents(1250), "$12.50");
});

test("formats other currencies and large amounts", () => {
  assert.equal(formatCents(123456, "EUR"), "€1,234.56");
});
