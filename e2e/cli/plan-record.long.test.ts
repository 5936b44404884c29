import path from "node:path";
import { expect, test } from "vitest";
import { WRITE_OWNED } from "../support/project";
import { scratch } from "../support/scratch";

const FILE = "docs/IMPL/IMPL-search.yaml";
const plan = (check) => `# A comment that stays.
title: Search
feature_slug: search
verdict: SUITABLE
test_command: ${check}
file_ownership:
  - { file: index.txt, agent: A, wave: 1 }
waves:
  - number: 1
    agents:
      - { id: A, task: Index it., files: [index.txt] }
`;

test("a tracked plan's record is checked with what lands, and a second run says so first", async () => {
  const project = scratch();
  const check = `test -e "$SHARED/lenient" || ! grep -q '^state:' ${FILE}`;
  project.commit({ [FILE]: plan(JSON.stringify(check)) });
  const { run, base } = await project.start(FILE);
  expect((await project.cli("status", run)).stdout).toContain(`wavegate land ${run} --record`);

  expect((await project.json("land", run, "--record")).error).toContain("With the plan's record");
  expect(project.git("rev-parse", "main")).toBe(base);

  // The choice holds, here and for a push, which adds the record once.
  project.write({ "../shared/lenient": "" });
  const remote = path.join(project.root, "remote.git");
  project.git("init", "--quiet", "--bare", remote);
  project.git("remote", "add", "origin", remote);
  const [first] = (await project.json("land", run, "--pr")).requests;
  expect(project.git("show", `${first.head}:${FILE}`)).toContain("state: COMPLETE");
  expect((await project.cli("land", run, "--pr")).stdout).not.toContain("lacks the run's latest");
  expect(project.git("ls-remote", "origin")).toContain(first.head);

  expect((await project.json("land", run, "--squash")).state).toBe("landed");
  expect(project.git("rev-parse", "main^")).toBe(base);
  expect(project.git("status", "--porcelain")).toBe("");
  expect(project.read(FILE)).toMatch(/^# A comment.*state: COMPLETE.*A:\s+status: complete/s);

  const { stdout } = await project.cli("run", FILE, "--command", WRITE_OWNED);
  expect(stdout).toMatch(new RegExp(`already landed, as the run ${run}.*Wave 1`, "s"));
});

test("an untracked plan is written after landing, with the edits that it has had since", async () => {
  const project = scratch();
  project.write({ [FILE]: plan('"true"') });
  const { run, base, head } = await project.start(FILE);

  project.write({ [FILE]: "title: [" });
  expect((await project.json("land", run, "--record")).error).toContain("cannot take");
  expect(project.git("rev-parse", "main")).toBe(base);

  project.write({ [FILE]: `# Added later.\n${plan('"true"')}` });
  expect((await project.json("land", run)).state).toBe("landed");
  expect(project.git("rev-parse", "main")).toBe(head);
  expect(project.read(FILE)).toMatch(/^# Added later.*state: COMPLETE/s);
});
