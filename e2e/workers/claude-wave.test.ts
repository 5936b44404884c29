import { expect, onTestFinished, test } from "vitest";
import { startModelServer, type Turn } from "../support/model-server";
import { nodeOf, scratch } from "../support/scratch";
import { agentEnvironment } from "./agents";
import { REPORT } from "./scripted";

async function withModel(scripts: Record<string, Turn[]>) {
  const model = await startModelServer(scripts);
  onTestFinished(() => model.close());
  const project = scratch();
  Object.assign(project.env, agentEnvironment(project.env.HOME, model.url), {
    WAVEGATE_SANDBOX: "auto",
  });
  return { model, project };
}

test("two real Claude Code workers do a wave through the command line", async () => {
  const work = (own: string, other: string): Turn[] => [
    { calls: [{ write: other, content: "trespass\n" }] },
    { calls: [{ write: own, content: `${own}\n` }] },
    { calls: [{ shell: "git add --all && git commit --message Work" }] },
    { report: REPORT },
  ];
  const { model, project } = await withModel({
    // Each brief also has the first line of its neighbour's task.
    "With routes": work("api.txt", "ui.txt"),
    "With a form": work("ui.txt", "api.txt"),
  });
  const plan = project.plan({
    api: { files: ["api.txt"], task: "Build the API\n\nWith routes" },
    ui: { files: ["ui.txt"], task: "Build the page\n\nWith a form" },
  });

  const { run } = await project.json("run", plan, "--worker", "claude", "--max-usd", "1");
  expect(model.requests).toEqual([]);
  const status = await project.finish(await project.json("approve", run));

  expect(status.state).toBe("done");
  for (const node of ["api", "ui"]) {
    expect(nodeOf(status, node)).toMatchObject({ state: "done", calls: 3, outside: [] });
    expect(project.git("show", `${status.branch}:${node}.txt`)).toBe(`${node}.txt`);
  }
  expect((await project.cli("logs", run, "api")).stdout).toContain("You do not own ui.txt");
  expect(project.git("status", "--porcelain")).toBe("");
});

test("a bad login blocks the run before the rest of the wave has tried it", async () => {
  const { project } = await withModel({ "Build it": [{ status: 401 }] });
  const agents = [..."ABC"].map((id) => ({ id, task: "Build it", files: [id] }));
  const plan = { title: "Shop", feature_slug: "shop", verdict: "SUITABLE" };
  project.write({ "plan.json": JSON.stringify({ ...plan, waves: [{ number: 1, agents }] }) });
  const { run } = await project.json("run", "plan.json", "--worker=claude", "--max-workers=1");
  const status = await project.json("approve", run);

  expect(status).toMatchObject({ state: "blocked", reason: expect.stringContaining("login") });
  expect(status.nodes.map(({ attempts }) => attempts)).toEqual([1, 0, 0]);
});

test("one wave mixes agents, and a limit holds back only the queued nodes of the one that met it", async () => {
  const { model, project } = await withModel({
    "Carry on": [{ calls: [{ write: "c", content: "c\n" }] }, { report: REPORT }],
  });
  const limited = await startModelServer({ "Use it up": [{ status: 429 }] });
  onTestFinished(() => limited.close());
  Object.assign(project.env, { ANTHROPIC_BASE_URL: limited.url, CLAUDE_CODE_MAX_RETRIES: "0" });
  const agents = [
    { id: "A", task: "Use it up", files: ["a"] },
    { id: "B", task: "Use it up", files: ["b"] },
    { id: "C", task: "Carry on", files: ["c"], worker: "codex" },
  ];
  const plan = { title: "Shop", feature_slug: "shop", verdict: "SUITABLE" };
  project.write({ "plan.json": JSON.stringify({ ...plan, waves: [{ number: 1, agents }] }) });
  const { run } = await project.json(
    "run",
    "plan.json",
    "--worker=claude",
    "--model=opus",
    "--max-workers=1",
  );
  const status = await project.json("approve", run);

  expect(status.nodes.map(({ state }) => state)).toEqual(["failed", "pending", "done"]);
  expect(status).toMatchObject({ state: "blocked", reason: expect.stringContaining("limiting") });
  expect(model.requests.at(-1)).toMatchObject({
    url: "/v1/responses",
    model: expect.not.stringContaining("opus"),
  });
});
