// The policies that need a real agent: its guard asks for files, and its provider names a reset.
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startModelServer } from "../support/model-server";
import { until } from "../support/project";
import { nodeOf, oneWave, scratch } from "../support/scratch";
import { AGENT_PROGRAMS, agentEnvironment } from "../workers/agents";
import { REPORT } from "../workers/scripted";
import { startSubscription } from "../workers/subscription";

const write = (file) => ({ calls: [{ write: file, content: "text\n" }] });

async function startModel(scripts) {
  const model = await startModelServer(scripts);
  onTestFinished(() => model.close());
  return model;
}

test("the guard grants a free file on the spot, and tells the next worker who has it", async () => {
  const model = await startModel({
    "With routes": [write("api"), write("shared"), write("local.log"), { report: REPORT }],
    "With a form": [write("ui"), write("shared"), write("kept"), { report: REPORT }],
  });
  const project = scratch({ ".gitignore": "*.log\n" });
  Object.assign(project.env, agentEnvironment(project.env.HOME, model.url));
  const plan = oneWave(project, {
    api: "Build the API\n\nWith routes",
    ui: "Build the page\n\nWith a form",
  });
  const flags = ["--worker=claude", "--claim=free", "--protect=kept", "--max-workers=1"];
  const status = await project.json("approve", (await project.json("run", plan, ...flags)).run);

  expect(status.state).toBe("done");
  expect(status.nodes.map(({ claimed }) => claimed)).toEqual([["shared"], []]);
  const told = JSON.stringify(model.requests);
  // Not `toContain`, whose failure would print every request.
  const refusals = ['The node \\"api\\" has shared.', "It is protected", "Git ignores it"];
  expect(refusals.filter((words) => !told.includes(words))).toEqual([]);
});

test("a usage limit is waited out, across a restart and a sleep", async () => {
  const model = await startModel({ "Build it": [write("a"), { report: REPORT }] });
  const project = scratch();
  const provider = await startSubscription(project.env.HOME, model.url);
  provider.limitUntil = Math.floor(Date.now() / 1000) + 3600;
  // A machine that wakes finds its clock ahead of its timers.
  project.write({
    "../clock.cjs": `const now = Date.now, { existsSync } = require("fs");
Date.now = () => now() + (existsSync(process.env.SHARED + "/slept") ? 3_700_000 : 0);`,
  });
  Object.assign(project.env, provider.env, {
    PATH: [AGENT_PROGRAMS, path.dirname(process.execPath), "/usr/bin", "/bin"].join(":"),
    CLAUDE_CODE_MAX_RETRIES: "0",
    NODE_OPTIONS: `--require ${project.root}/clock.cjs`,
  });
  const plan = project.plan({ a: { files: ["a"], task: "Build it" } });
  const { run } = await project.json("run", plan, "--worker=claude", "--wait-for-limit");
  await project.json("approve", run, "--detach");
  const once = (holds) =>
    until(async () => {
      const status = await project.json("status", run);
      return holds(status) && status;
    });

  const waiting = await once((status) => status.waiting || status.state !== "running");
  expect(waiting).toMatchObject({
    state: "running",
    waiting: expect.stringContaining("resets at"),
  });
  expect(nodeOf(waiting, "a")).toMatchObject({ state: "pending", attempts: 1 });

  process.kill(waiting.runnerPid, "SIGKILL");
  await once(({ state }) => state === "interrupted");
  await project.serve();
  expect(nodeOf(await once((status) => status.waiting), "a").attempts).toBe(1);

  provider.limitUntil = undefined;
  project.write({ "../shared/slept": "" });
  const done = await once(({ state }) => state !== "running");
  expect(done.state).toBe("done");
  expect(nodeOf(done, "a")).toMatchObject({ state: "done", attempts: 2 });
});
