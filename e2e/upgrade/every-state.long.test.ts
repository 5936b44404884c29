import { readdirSync, readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { nodeOf, scratch } from "../support/scratch";
import { finishRun } from "./finish-run";
import { FIXTURES, restore } from "./fixture";

/** The files that each sample plan adds, by the node that writes them. */
const WRITES = {
  contract: { a: ["a"], b: ["b"], c: ["c"], d: ["d"] },
  impl: { "@scaffold": ["types"], A: ["A"], B: ["library:B"], C: ["C"] },
  design: { first: ["first"], best: ["best"], fix: ["fix"] },
};

const FULL_FIXTURES = readdirSync(FIXTURES).filter((name) => name.endsWith("every-state"));

describe.each(FULL_FIXTURES)("the store %s", (fixture) => {
  const project = scratch(null, afterAll);
  const runs = restore(project, fixture).runs.map((stored) => {
    // A design's run is named after the design, and its branch after the case.
    const name = /^\w+\/(.*-(contract|impl|design))/.exec(stored.branch);
    return [name[1], name[2], stored];
  });

  test.each(runs)("%s finishes, and no finished node runs again", async (name, format, stored) => {
    const status = await finishRun(project, stored);
    if (stored.state === "rejected") return expect(status.state).toBe("rejected");

    for (const [id, files] of Object.entries(WRITES[format])) {
      const before = nodeOf(stored, id);
      const isRerun = name.startsWith("amended") && id === "A";
      const left = stored.state === "ended" && before.state === "pending";
      const again = isRerun || !(left || ["done", "out-of-scope"].includes(before.state));
      const attempts = before.attempts + (again ? 1 : 0);
      expect(nodeOf(status, id).attempts, id).toBe(attempts);
      if (left) continue;

      // Each attempt adds a line, so work that lay unsaved in an old worktree shows here.
      for (const file of files) {
        const [, repo = "repo", suffix] = /^(?:(\w+):)?(.*)/.exec(file);
        const text = readFileSync(`${project.root}/${repo}/${name}-${suffix}`, "utf8");
        expect(text, file).toBe(`${stored.run}\n`.repeat(attempts));
      }
    }
    expect((await project.cli("export", stored.run)).exitCode).toBe(0);
  });

  test("the plan that its scout wrote runs", async () => {
    const status = await project.start("../scouted.yaml");
    expect(status.state, status.reason).toBe("done");
  });
});
