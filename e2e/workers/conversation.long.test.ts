import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { probeSandbox } from "../../lib/process/sandbox";
import { BACKENDS } from "../../lib/workers/backends";
import { startModelServer } from "../support/model-server";
import { TOKENS_PER_RESPONSE } from "../support/model-server-dialects";
import { until } from "../support/project";
import { nodeOf, scratch } from "../support/scratch";
import { agentEnvironment, writeIn } from "./agents";
import { createBench, eventsOf, UNCONFINED } from "./bench";
import { createPerson } from "./person";
import { REPORT, script } from "./scripted";

const sandbox = await probeSandbox();
const LONG = { timeout: 240_000 };

describe.each(["claude", "codex", "acp"] as const)("%s in conversation", (kind) => {
  const setUp = () => {
    const bench = createBench();
    Object.assign(bench.dispatch, { askMs: 100_000 }, !sandbox.works && UNCONFINED);
    return bench;
  };
  const write = (tree, file) => ({ calls: [{ write: path.join(tree, file), content: "new\n" }] });
  // Gemini CLI has no tool to ask with, and asks as its instructions say.
  const ask = (text) =>
    kind === "acp"
      ? { say: JSON.stringify({ type: "question", text }) }
      : { calls: [{ ask: text }] };
  const firstWith = (model, words) =>
    model.requests.findIndex((request) => JSON.stringify(request).includes(words));

  test("a claim, a message and a question, then its session goes on elsewhere", LONG, async () => {
    const bench = setUp();
    const elsewhere = path.join(bench.tree, "../second");
    execFileSync("git", ["init", "--quiet", elsewhere]);
    const model = await script(bench, kind, [
      write(bench.tree, "free.txt"),
      write(bench.tree, "unknown.txt"),
      write(bench.tree, "held.txt"),
      { calls: [{ shell: "touch started; until test -e go; do sleep 0.1; done" }] },
      ask("Which port?"),
      ask("Which host?"),
      // The second attempt.
      { calls: [{ shell: "touch here" }] },
      write(elsewhere, "owned/a.txt"),
      { report: REPORT },
    ]);

    const person = createPerson((question) => {
      if (question === "Which port?") return "PORT 8080";
      setImmediate(stop);
    });
    const stopping = new AbortController();
    const stop = () => stopping.abort();
    const running = bench.run({}, { ...person.hooks, signal: stopping.signal });
    await Promise.race([running, until(() => bench.read("started") !== null)]);
    person.say("/USE TABS");
    // Claude Code reads a message between calls. The others are interrupted for it.
    if (kind === "claude") writeFileSync(path.join(bench.tree, "go"), "");
    const first = await running;

    expect(person.log).toEqual([
      ...["claimed free.txt", "claimed unknown.txt", "claimed held.txt"],
      ...["delivered /USE TABS", "asked Which port?", "answered PORT 8080", "delivered PORT 8080"],
      "asked Which host?",
    ]);
    expect(["free.txt", "unknown.txt", "held.txt"].map(bench.read)).toEqual(["new\n", null, null]);
    expect(firstWith(model, 'The node \\"billing\\" has held.txt')).toBe(3);
    expect(firstWith(model, "/USE TABS")).toBe(4);
    expect(firstWith(model, "PORT 8080")).toBe(5);
    expect(JSON.stringify(model.requests[5])).toMatch(/THE TASK.*free\.txt.*USE TABS/);
    expect(first).toMatchObject({
      end: { kind: "stopped" },
      question: expect.stringContaining("Which host?"),
      usage: { calls: 4, tokens: 6 * TOKENS_PER_RESPONSE },
    });

    const second = await bench.run({
      cwd: elsewhere,
      trees: { ".": elsewhere },
      brief: "THE WHOLE BRIEF",
      resume: { session: first.session, prompt: "THE HOST IS LOCAL" },
      // The earlier spend alone would pass this.
      limits: { ...bench.dispatch.limits, tokens: 4 * TOKENS_PER_RESPONSE, usd: 0.02 },
    });

    expect(second).toMatchObject({
      end: { kind: "finished" },
      result: REPORT,
      session: first.session,
      usage: { calls: 2, tokens: 3 * TOKENS_PER_RESPONSE },
    });
    if (kind === "claude") expect(second.usage.usd).toBeCloseTo(first.usage.usd / 2, 5);
    expect(JSON.stringify(model.requests[6])).toMatch(
      /THE TASK.*PORT 8080.*Which host.*THE HOST IS LOCAL/,
    );
    expect(firstWith(model, "THE WHOLE BRIEF")).toBe(-1);
    expect(["../second/here", "../second/owned/a.txt"].map(bench.read)).toEqual(["", "new\n"]);
  });

  test("a session that is gone gives way to the whole brief, messages kept", LONG, async () => {
    const bench = setUp();
    const model = await script(bench, kind, [{ report: REPORT }]);
    const person = createPerson();
    person.say("USE TABS");
    const session = JSON.stringify({ kind, id: randomUUID() });
    const exit = await bench.run({ resume: { session, prompt: "GO ON" } }, person.hooks);

    // Claude Code may take the message up only once it has reported.
    expect(exit).toMatchObject({ end: { kind: "finished" }, result: REPORT });
    expect(JSON.stringify(model.requests.at(-1))).toMatch(/THE TASK.*USE TABS/);
    expect(firstWith(model, "GO ON")).toBe(-1);
    expect(person.log).toEqual(["delivered USE TABS"]);
    expect(exit.session).toMatch(kind);
    expect(exit.session).not.toBe(session);
    expect(eventsOf(bench, "notice")[0]?.text).toContain("starts afresh");
  });
});

test("where Claude Code may ask, it is still refused all that the guard has not allowed", async () => {
  const bench = createBench();
  const write = (file) => ({ calls: [{ write: path.join(bench.tree, file), content: "new\n" }] });
  const turns = [write("owned/asked.txt"), write("owned/a.txt"), { report: REPORT }];
  const model = await script(bench, "claude", [...turns, write("owned/b.txt"), { say: "No." }]);
  const permissions = { ask: ["Edit(owned/asked.txt)"] };
  writeIn(bench.checkout, { ".claude/settings.local.json": { permissions } });
  const person = createPerson();
  await bench.run({ ...UNCONFINED, askMs: 100_000 }, person.hooks);
  process.env.WAVEGATE_ROOT = path.join(bench.root, "not-built");
  await bench.run({ ...UNCONFINED, askMs: 100_000 }, person.hooks);

  const files = ["asked", "a", "b"].map((name) => bench.read(`owned/${name}.txt`));
  expect(files).toEqual([null, "new\n", null]);
  expect(JSON.stringify(model.requests[1])).toContain("permission that nobody can give");
  expect(JSON.stringify(model.requests[4])).toContain("guard did not answer");
  expect(person.log).toEqual([]);
});

test("Codex's own sandbox follows a session to its new worktree", async ({ skip }) => {
  const bench = createBench();
  const elsewhere = path.join(bench.tree, "../second");
  mkdirSync(elsewhere);
  const question = { say: JSON.stringify({ type: "question", text: "Where?" }) };
  const shell = `touch here; touch ${bench.tree}/there`;
  const report = { report: REPORT };
  const model = await script(bench, "codex", [
    question,
    { calls: [{ shell }] },
    { calls: [{ ask: "And?" }] },
    report,
  ]);
  const fault = await BACKENDS.codex.program.probeOwnSandbox();
  if (fault) skip(fault.reason);
  const { session, ...first } = await bench.run({ confinement: null, askMs: 1 });
  const resume = { session, prompt: "HERE" };
  const second = await bench.run({
    confinement: null,
    cwd: elsewhere,
    trees: { ".": elsewhere },
    resume,
  });

  expect(first).toMatchObject({ end: { kind: "failed" }, question: "Where?" });
  expect(second).toMatchObject({ end: { kind: "finished" }, session });
  expect([bench.read("../second/here"), bench.read("there")]).toEqual(["", null]);
  expect(JSON.stringify(model.requests[3])).toContain("Nobody can be asked");
});

test("a run carries a claim, a question and a retry to a real agent", LONG, async () => {
  const model = await startModelServer({
    "Build the API": [
      { calls: [{ write: "free.txt", content: "claimed\n" }] },
      { calls: [{ ask: "Which port?" }] },
      { report: { status: "blocked", notes: "No host." } },
      { calls: [{ write: "api.txt", content: "done\n" }] },
      { report: REPORT },
    ],
  });
  onTestFinished(() => model.close());
  const project = scratch();
  Object.assign(project.env, agentEnvironment(project.env.HOME, model.url), {
    WAVEGATE_SANDBOX: "auto",
  });
  const plan = project.plan({ api: { files: ["api.txt"], task: "Build the API" } });
  const flags = ["--worker=claude", "--claim=free", "--ask-minutes=5"];
  const { run } = await project.json("run", plan, ...flags);

  expect(nodeOf(await project.json("approve", run), "api")).toMatchObject({
    question: expect.stringContaining("Which port?"),
    claimed: ["free.txt"],
  });
  expect(await project.json("say", run, "api", "PORT 8080")).toMatchObject({ state: "blocked" });
  const status = await project.finish(await project.json("retry", run, "api", "--note=LOCALHOST"));

  expect(nodeOf(status, "api")).toMatchObject({ state: "done", tokens: 5 * TOKENS_PER_RESPONSE });
  expect(project.git("show", `${status.branch}:free.txt`)).toBe("claimed");
  expect(JSON.stringify(model.requests[2])).toContain("PORT 8080");
  // Only a continued session holds the first attempt's call.
  expect(JSON.stringify(model.requests[3])).toMatch(/claimed\\+n.*further attempt.*LOCALHOST/);
});
