import { existsSync, readdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { scratch } from "../support/scratch";
import { agent, design, row, sh, shellStep, STEPS, wave } from "./design";

const RUNBOOK = ".claude/workflows/sample.md";
const BUILDER = ".claude/agents/sample-builder.md";

const keys = { model: "opus", tools: ["Read", "Write"], skills: ["tidy"] };
const NODES = [
  ...wave(
    row("a", { ...keys, effort: "low", acceptance: [sh("true || false")] }),
    row("b", { ...keys, effort: "high" }),
  ),
  shellStep("probe", {}, { model: "haiku", purpose: 'Print it.\ntouch "$SHARED/escaped"' }),
  agent("review", ["probe"], "reviewer", { agentType: "our-own" }),
];

const actionsOf = ({ files }) => Object.fromEntries(files.map((f) => [f.path, f.action]));

test("install writes agents, a stub that fails, and the same runbook anywhere", async () => {
  const [project, other] = [scratch(), scratch()];
  const installed = await project.json("install", design(project, NODES));
  const frontmatter = (type) => parse(project.read(`.claude/agents/${type}.md`).split("---\n")[1]);

  expect(Object.keys(actionsOf(installed)).sort()).toEqual([
    ".claude/agents/sample-author.md",
    BUILDER,
    ".claude/agents/sample-runner.md",
    RUNBOOK,
    `${STEPS}/probe.sh`,
  ]);
  expect(frontmatter("sample-builder")).toEqual({
    name: "sample-builder",
    description: expect.any(String),
    tools: "Read, Write",
    skills: ["tidy"],
    model: "opus",
    maxTurns: 120,
    isolation: "worktree",
  });
  expect(frontmatter("sample-runner")).toMatchObject({ tools: "Bash", maxTurns: 3 });
  expect(frontmatter("sample-author")).toMatchObject({ tools: "Read, Write, Edit, Glob, Grep" });

  const options = { cwd: project.dir, env: project.env, reject: false };
  expect((await execa("bash", [`${STEPS}/probe.sh`], options)).exitCode).toBe(2);
  expect(readdirSync(project.shared)).toEqual([]);
  expect(project.git("status", "--porcelain", "--untracked-files=all")).not.toContain(".steps");

  const compact = JSON.stringify(JSON.parse(project.read("../design.json")));
  other.write({ "elsewhere/named.json": compact });
  await other.cli("install", "elsewhere/named.json");
  expect(other.read(RUNBOOK)).toBe(project.read(RUNBOOK));
  expect(project.read(RUNBOOK)).toContain("acceptance `sh -c 'true \\|\\| false'`");
  expect(project.read(RUNBOOK)).toContain(`\`bash ${STEPS}/probe.sh sample\``);
});

test("install replaces only what it wrote itself", async () => {
  const project = scratch();
  await project.cli("install", design(project, NODES));
  project.write({
    [`${STEPS}/probe.sh`]: "echo mine\n",
    [BUILDER]: project.read(BUILDER).replaceAll("\n", "\r\n"),
  });

  const revised = design(project, NODES, { runId: "two" });
  expect(actionsOf(await project.json("install", revised))).toMatchObject({
    [RUNBOOK]: "written",
    [`${STEPS}/probe.sh`]: "kept",
    ".claude/agents/sample-runner.md": "unchanged",
  });
  expect(project.read(`${STEPS}/probe.sh`)).toBe("echo mine\n");

  const runbook = project.read(RUNBOOK);
  for (const text of ["By hand.\n", project.read(BUILDER).replace("opus", "haiku")]) {
    project.write({ [BUILDER]: text });
    const refusal = await project.json("install", design(project, NODES, { runId: "three" }));
    expect(refusal).toMatchObject({ exit: 1, error: expect.stringContaining(BUILDER) });
    expect([project.read(BUILDER), project.read(RUNBOOK)]).toEqual([text, runbook]);
  }
});

test("install writes nothing for an invalid design, or through a link that leaves the repository", async () => {
  const project = scratch();
  const invalid = await project.json("install", design(project, NODES.slice(1)));
  expect(invalid.error).toContain("AP-DEPENDS-UNKNOWN");
  expect(existsSync(path.join(project.dir, ".claude"))).toBe(false);

  symlinkSync(project.shared, path.join(project.dir, ".claude"));
  expect((await project.json("install", design(project, NODES))).error).toContain("symbolic link");
  expect(readdirSync(project.shared)).toEqual([]);
});
