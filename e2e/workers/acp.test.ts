import { expect, test } from "vitest";
import { createBench, UNCONFINED } from "./bench";
import { describeConformance } from "./conformance";
import { script } from "./scripted";

describeConformance("acp");

test("calls for which it asks no permission are counted, and end it past the cap", async () => {
  const bench = createBench();
  const calls = [1, 2, 3].map(() => ({ shell: "true" }));
  await script(bench, "acp", [{ calls }, { stall: true }]);
  const exit = await bench.run({
    ...UNCONFINED,
    worker: { kind: "acp", command: "gemini --acp --approval-mode yolo" },
    limits: { ...bench.dispatch.limits, calls: 1 },
  });

  expect(exit.end).toEqual({ kind: "over-budget", ceiling: "calls" });
  expect(exit.usage.calls).toBeGreaterThan(1);
});

test.each([
  ["no-such-agent", "missing"],
  ["echo I speak no protocol", "task"],
])("%j fails plainly", async (command, cause) => {
  const { end } = await createBench().run({ ...UNCONFINED, worker: { kind: "acp", command } });
  expect(end).toMatchObject({ kind: "failed", cause });
});
