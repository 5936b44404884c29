import { expect, test } from "vitest";
import { findJsonObject } from "./json";

const REPORT = { status: "partial", notes: "Left: {a}", more: { deep: 1 } };

test.each([
  ["alone", JSON.stringify(REPORT)],
  ["after prose", `I used {braces}.\n${JSON.stringify(REPORT, null, 2)}`],
  ["after a colon", `Report: ${JSON.stringify(REPORT)}`],
  [
    "in the last fence",
    `\`\`\`json\n{"a":1}\n\`\`\`\n\`\`\`json\n${JSON.stringify(REPORT)}\n\`\`\`\nBye.`,
  ],
])("a report is found %s", (_where, message) => {
  expect(findJsonObject(message)).toEqual(REPORT);
});

test("prose holds no report", () => {
  expect(findJsonObject("Done: {all of it}")).toBeUndefined();
});
