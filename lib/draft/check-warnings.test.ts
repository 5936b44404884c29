import { expect, test } from "vitest";
import type { Check } from "../plan/plan";
import { lateDiffs } from "./check-warnings";

test.each([
  [["go mod tidy", "git diff --exit-code"], 1],
  [["npm test", "go mod tidy && git diff --exit-code"], 0],
  [["git diff --quiet", "git diff --check"], 0],
])("a check that looks for an earlier one's changes is warned of: %j", (commands, count) => {
  expect(lateDiffs(commands.map((command) => ({ command }) as Check))).toHaveLength(count);
});
