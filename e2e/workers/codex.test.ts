import { expect, test } from "vitest";
import { createBench, UNCONFINED } from "./bench";
import { describeConformance } from "./conformance";
import { describeHookedAgent } from "./hooked";
import { script } from "./scripted";

describeConformance("codex");
describeHookedAgent("codex");

test("a patch sent through the shell is guarded as one call, and a result must fit the schema", async () => {
  const bench = createBench();
  const patch = (file: string) => ({
    calls: [
      {
        shell: `apply_patch <<EOF\n*** Begin Patch\n*** Add File: ${file}\n+new\n*** End Patch\nEOF`,
      },
    ],
  });
  const misfit = { say: 'Here it is:\n```json\n{"status": "splendid"}\n```' };
  await script(bench, "codex", [patch("theirs.txt"), patch("owned/a.txt"), misfit]);
  const exit = await bench.run(UNCONFINED);

  expect([bench.read("theirs.txt"), bench.read("owned/a.txt")]).toEqual([null, "new\n"]);
  expect(exit.usage.calls).toBe(2);
  expect(exit.end).toMatchObject({ kind: "failed", cause: "result" });
});
