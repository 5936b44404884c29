import { cpSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { nodeOf, scratch } from "../support/scratch";
import { lines } from "./design";

test("the example design runs on the demo project, and lands", async () => {
  const project = scratch();
  cpSync("examples/demo", project.dir, { recursive: true });
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message", "Add tally");
  const example = (name) => path.resolve("examples/designs", name);

  const command = `echo $WAVEGATE_NODE >> "$SHARED/starts"; node "${example("worker.mjs")}"`;
  const gate = await project.start(example("settle-up.design.json"), command);
  const done = await project.finish(gate);

  expect(done.state, done.reason).toBe("done");
  expect(done.nodes.filter(({ state }) => state !== "done")).toEqual([]);
  expect(nodeOf(done, "settle").winner).toBe("settle:2");
  expect(nodeOf(done, "undocumented").result.modules).toContain("settle");
  expect(lines(project, "starts")).toHaveLength(11);
  expect((await project.json("land", done.run)).state).toBe("landed");
  expect(project.read("docs/settling-up.md")).toContain("# Settling up");
});
