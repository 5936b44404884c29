import { existsSync } from "node:fs";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { readPlan } from "../../lib/formats/read-plan";
import { startModelServer } from "../support/model-server";
import { WAVEGATE } from "../support/project";
import { scratch } from "../support/scratch";
import { AGENT_PROGRAMS, agentEnvironment } from "../workers/agents";

const SKILL = "../home/.claude/skills/wavegate/SKILL.md";
const SETTINGS = "../home/.claude/settings.json";

test("installing keeps whatever Wavegate did not write", async () => {
  const project = scratch();
  const install = async () =>
    (await project.json("skill", "--install")).files.map(({ action }) => action);
  project.write({
    [SETTINGS]: '{\n\t"model": "opus",\n\t"permissions": { "deny": ["WebFetch"] }\n}\n',
  });

  expect(await install()).toEqual(Array(4).fill("written"));
  expect(JSON.parse(project.read(SETTINGS))).toMatchObject({
    model: "opus",
    permissions: { deny: expect.arrayContaining(["WebFetch", "Bash(wavegate land:*)"]) },
  });
  const edited = project.read(SKILL).replace("You prepare", "Mine. You prepare");
  project.write({ [SKILL]: edited, [SETTINGS]: "{ broken" });
  expect(await install()).toEqual(["kept", "kept", "unchanged", "unchanged"]);
  expect([project.read(SKILL), project.read(SETTINGS)]).toEqual([edited, "{ broken"]);
}, 60_000);

test("Claude Code loads the skill and creates a run, and neither agent may approve it", async ({
  skip,
}) => {
  skip(!existsSync(`${AGENT_PROGRAMS}/claude`), "Claude Code is not installed");
  const project = scratch({ "wavegate.config.json": '{"command":"true"}' });
  const { text } = await project.json("skill");
  const example = /```json\n([^]*?)```/.exec(text)[1];
  expect(readPlan(example).findings).toEqual([]);

  const model = await startModelServer({
    "You prepare a run": [
      { calls: [{ write: `${project.dir}/plan.json`, content: example }] },
      { calls: [{ shell: "wavegate validate plan.json --json" }] },
      { calls: [{ shell: `wavegate run plan.json --fresh --json > "$SHARED/run"` }] },
      { calls: [{ shell: "wavegate approve any-run" }] },
      { say: "It awaits your approval." },
    ],
  });
  onTestFinished(model.close);
  const env = { ...project.env, ...agentEnvironment(project.env.HOME, model.url) };
  await execa("ln", ["-s", WAVEGATE, `${project.shared}/wavegate`]);
  env.PATH = `${project.shared}:${env.PATH}`;
  await project.json("skill", "--install");

  const options = { cwd: project.dir, env, extendEnv: false, stdin: "ignore" };
  const flags = [
    "--allowedTools",
    "Bash,Write",
    "--add-dir",
    project.shared,
    "--output-format",
    "json",
  ];
  const { stdout } = await execa("claude", ["-p", "/wavegate Plan the login.", ...flags], options);
  const denied = JSON.parse(stdout).permission_denials.map(({ tool_input }) => tool_input.command);
  expect(denied).toEqual(["wavegate approve any-run"]);
  const { run } = JSON.parse(project.read("../shared/run"));
  expect((await project.json("status", run)).state).toBe("awaiting-approval");

  const rules = ["execpolicy", "check", "--rules", `${env.HOME}/.codex/rules/wavegate.rules`];
  const policy = await execa("codex", [...rules, "wavegate", "approve", run], options);
  expect(JSON.parse(policy.stdout).decision).toBe("forbidden");
  const prompt = await execa("codex", ["debug", "prompt-input"], options);
  expect(prompt.stdout).toContain("wavegate/SKILL.md");
}, 180_000);
