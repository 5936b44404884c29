import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { BACKENDS } from "../../lib/workers/backends";
import { needsSandbox } from "../support/needs";
import { writeIn } from "./agents";
import { createBench, eventsOf } from "./bench";
import { REPORT, script } from "./scripted";

/** What holds for the agents that ask the guard through a hook and bring a sandbox of their own. */
export function describeHookedAgent(kind: "claude" | "codex"): void {
  describe("with its hook", () => {
    beforeEach(needsSandbox);

    test("no call runs when the hook cannot start", async () => {
      const bench = createBench();
      const calls = [
        { write: path.join(bench.tree, "owned/a.txt"), content: "new\n" },
        { shell: "touch b.txt" },
      ];
      const model = await script(bench, kind, [{ calls }, { say: "I cannot work." }]);
      process.env.WAVEGATE_ROOT = path.join(bench.root, "not-built");
      await bench.run();

      expect([bench.read("owned/a.txt"), bench.read("b.txt")]).toEqual([null, null]);
      expect(JSON.stringify(model.requests[1])).toContain("guard did not answer");
    });

    test("a refusal holds through a link and under a shell that prints, and its session is kept", async () => {
      const bench = createBench();
      for (const folder of ["owned", "theirs"]) mkdirSync(path.join(bench.tree, folder));
      symlinkSync("../theirs", path.join(bench.tree, "owned/link"));
      const calls = ["theirs.txt", "owned/link/a.txt", "owned/a.txt"].map((file) => ({
        write: path.join(bench.tree, file),
        content: "new\n",
      }));
      const model = await script(bench, kind, [{ calls }, { report: REPORT }]);
      const greeting = "echo Now using node v20\n";
      writeIn(bench.home, {
        ".bash_profile": greeting,
        ".bashrc": greeting,
        ".claude/settings.json": { permissions: { allow: ["Write"] } },
      });
      Object.assign(process.env, {
        SHELL: "/bin/bash",
        BASH_ENV: path.join(bench.home, ".bashrc"),
      });
      await bench.run();

      const files = ["theirs.txt", "theirs/a.txt", "owned/a.txt"];
      expect(files.map(bench.read)).toEqual([null, null, "new\n"]);
      expect(JSON.stringify(eventsOf(bench, "refused"))).toContain("theirs/a.txt");
      expect(JSON.stringify(model.requests[1])).toContain("You do not own theirs.txt");
      expect(JSON.stringify(model.requests[1])).not.toContain("did not answer");
      const state = readdirSync(path.join(bench.home, `.${kind}`), { recursive: true });
      expect(state).toContainEqual(expect.stringMatching(/\.jsonl$/));
    });

    test.for([
      ["on where Wavegate's is missing", false, null],
      ["off when the sandbox is turned off", true, ""],
    ] as const)("its own sandbox is %s", async ([, sandboxOff, escaped], { skip }) => {
      const bench = createBench();
      const escape = path.join(bench.checkout, "escape.txt");
      const shell = `touch mine.txt && git add mine.txt && touch added; touch ${escape}`;
      await script(bench, kind, [{ calls: [{ shell }] }, { report: REPORT }]);
      const fault = !sandboxOff && (await BACKENDS[kind].program?.probeOwnSandbox());
      if (fault) skip(fault.reason);
      const exit = await bench.run({ confinement: null, sandboxOff });

      expect(exit.end).toEqual({ kind: "finished" });
      expect(bench.read("added")).toBe("");
      expect(bench.read(escape)).toBe(escaped);
    });
  });
}
