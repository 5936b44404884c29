import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { WRITE_OWNED } from "../support/project";
import { scratch } from "../support/scratch";

const SECRET = "hunter2-hunter2";

const IMPL = `# Why this plan exists.
title: Login
feature_slug: login
verdict: SUITABLE
team_notes: ${SECRET} # ours, once ${SECRET}
state: COMPLETE
completion_date: "2020-01-01"
waves:
  - number: 1
    agents:
      - { id: A, task: Write it., files: [a.txt, README.md] }
  # The second wave waits.
  - number: 2
    agents:
      - id: B
        files: [b.txt]
        completion_report: { status: complete, notes: From long ago. }
completion_reports:
  A: { status: complete, commit: abc1234, notes: From long ago. }
  B: { status: complete, commit: abc1235, notes: From long ago. }
<!-- SAW:COMPLETE 2020-01-01 -->
`;

const REPORTING = `${WRITE_OWNED}; echo '{"notes":"Did it.","verification":"PASS"}' > "$WAVEGATE_RESULT"`;

async function expectSamePlan(project, ...files) {
  const [before, after] = await project.json("validate", ...files);
  expect(after).toMatchObject({ ok: true, format: "impl", waves: before.waves, owns: before.owns });
}

test("an export holds this run's record, the author's comments and no secret", async () => {
  const project = scratch({ "README.md": "# Sample\n", "plan.yaml": IMPL });
  project.env.DEPLOY_TOKEN = SECRET;
  const status = await project.start("plan.yaml", REPORTING);

  const { stdout: text } = await project.cli("export", status.run);
  expect(text).toContain("# Why this plan exists.");
  expect(text).toContain("# The second wave waits.");
  expect(text).not.toMatch(/long ago|2020-01-01|hunter2/);
  expect(parse(text)).toMatchObject({ state: "WAVE_VERIFIED", team_notes: "[masked]" });
  expect(parse(text).completion_reports).toEqual({
    A: {
      status: "complete",
      branch: status.nodes[0].ref,
      commit: project.git("rev-parse", status.nodes[0].ref),
      files_changed: ["README.md"],
      files_created: ["a.txt"],
      verification: "PASS",
      notes: "Did it.",
    },
  });

  await project.finish(status);
  const file = path.join(project.root, "out", "export.yaml");
  expect(await project.json("export", status.run, "-o", file)).toMatchObject({ file, exit: 0 });
  expect(parse(project.read(file)).state).toBe("COMPLETE");
  await expectSamePlan(project, "plan.yaml", file);
  expect(project.git("status", "--porcelain")).toBe("");
});

test("a sprint contract is exported as an IMPL document, failures included", async () => {
  const project = scratch();
  const plan = project.plan(
    { api: ["api/", "shared.txt"], ui: ["shared.txt"], 7: { files: ["*.md"], deps: ["api"] } },
    { checks: ["true"], acceptance: ["It works."] },
  );
  const { run } = await project.start(plan, "exit 3");

  expect(await project.json("export", run)).toMatchObject({
    state: "BLOCKED",
    quality_gates: { gates: [{ command: "true" }] },
    completion_reports: { api: { status: "blocked", notes: expect.stringContaining("3") } },
  });
  await project.cli("export", run, "-o", "export.yaml");
  await expectSamePlan(project, plan, "export.yaml");
  expect(await project.json("export", "no-such-run")).toMatchObject({ exit: 1 });
});
