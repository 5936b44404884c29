import { expect, test } from "vitest";
import { createBench, UNCONFINED } from "./bench";
import { describeConformance } from "./conformance";
import { describeHookedAgent } from "./hooked";
import { REPORT, script } from "./scripted";

describeConformance("codex");
describeHookedAgent("codex");

test("a patch sent through the shell is guarded, and is one call", async () => {
  const bench = createBench();
  const patch = (file: string) => ({
    calls: [
      {
        shell: `apply_patch <<EOF\n*** Begin Patch\n*** Add File: ${file}\n+new\n*** End Patch\nEOF`,
      },
    ],
  });
  await script(bench, "codex", [patch("theirs.txt"), patch("owned/a.txt"), { report: REPORT }]);
  const exit = await bench.run(UNCONFINED);

  expect([bench.read("theirs.txt"), bench.read("owned/a.txt")]).toEqual([null, "new\n"]);
  expect(exit.usage.calls).toBe(2);
});

test("a last message that does not fit the schema fails the attempt", async () => {
  const bench = createBench();
  await script(bench, "codex", [{ say: 'Here it is:\n```json\n{"status": "splendid"}\n```' }]);
  expect((await bench.run(UNCONFINED)).end).toMatchObject({ kind: "failed", cause: "result" });
});
