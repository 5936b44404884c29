import assert from "node:assert/strict";
import { test } from "node:test";
import { splitEvenly } from "./split.js";

test("loses no cent", () => {
  assert.deepEqual(splitEvenly(1000, 3), [334, 333, 333]);
});
