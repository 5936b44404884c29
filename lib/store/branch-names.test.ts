import { expect, test, vi } from "vitest";
import { scratch } from "../../e2e/support/scratch";
import { reserveBranch } from "./branch-names";

test("of runs that ask for one branch at once, one gets it, and keeps it", async () => {
  const project = scratch();
  vi.stubEnv("WAVEGATE_HOME", project.home);
  const repo = { dir: project.dir, gitDir: `${project.dir}/.git` };
  const ask = (branch) => Promise.all([..."abc"].map((run) => reserveBranch(repo, branch, run)));
  const answers = await ask("integration");
  expect(answers.filter(Boolean)).toHaveLength(1);
  expect(await ask("integration")).toEqual(answers);
  expect(await ask("main")).not.toContain(true);
});
