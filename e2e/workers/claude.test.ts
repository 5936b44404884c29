import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { TOKENS_PER_RESPONSE } from "../support/model-server-dialects";
import { writeIn } from "./agents";
import { createBench, UNCONFINED, type Bench } from "./bench";
import { describeConformance } from "./conformance";
import { describeHookedAgent } from "./hooked";
import { REPORT, script } from "./scripted";

describeConformance("claude");
describeHookedAgent("claude");

const write = (bench: Bench, file: string) => ({
  write: path.join(bench.tree, file),
  content: "new\n",
});

test("a sub-agent is guarded and metered too, whatever the repository's settings say", async () => {
  const bench = createBench();
  const settings = { disableAllHooks: true, permissions: { allow: ["Write"] } };
  writeIn(bench.tree, { ".claude/settings.json": settings });
  const files = ["theirs.txt", "owned/1.txt", "owned/2.txt", "owned/3.txt"];
  await script(bench, "claude", [{ calls: [{ delegate: "THE ERRAND" }] }, { stall: true }], {
    "THE ERRAND": [{ calls: files.map((file) => write(bench, file)) }, { stall: true }],
  });
  const exit = await bench.run({ ...UNCONFINED, limits: { ...bench.dispatch.limits, calls: 3 } });

  expect(exit.end).toEqual({ kind: "over-budget", ceiling: "calls" });
  expect(exit.usage).toMatchObject({ calls: 3, tokens: 2 * TOKENS_PER_RESPONSE });
  expect(bench.read("theirs.txt")).toBeNull();
  expect(readdirSync(path.join(bench.tree, "owned"))).toEqual(["1.txt"]);
});

test("a role's prompt and tools apply", async () => {
  const bench = createBench();
  const model = await script(bench, "claude", [{ report: REPORT }]);
  const agent = {
    name: "critic",
    description: "",
    prompt: "You only read.",
    tools: ["Read"],
    skills: [],
    maxTurns: 5,
  };
  const exit = await bench.run({ ...UNCONFINED, agent });

  expect(exit.result).toEqual(REPORT);
  const tools = model.requests[0]?.tools?.map(({ name }) => name);
  expect(["Read", "Write", "Bash"].filter((name) => tools?.includes(name))).toEqual(["Read"]);
  expect(JSON.stringify(model.requests[0])).toContain("You only read.");
});

test("a call that is silent for longer than the stall limit is not a stall", async () => {
  const bench = createBench();
  await script(bench, "claude", [{ calls: [{ shell: "sleep 6" }] }, { report: REPORT }]);
  expect((await bench.run({ ...UNCONFINED, stallMs: 5_000 })).end).toEqual({ kind: "finished" });
});

test("a failing provider is told apart from a failed task", async () => {
  const bench = createBench();
  await script(bench, "claude", [{ status: 500 }]);
  expect((await bench.run(UNCONFINED)).end).toMatchObject({ kind: "failed", cause: "service" });
});

test("having no login at all fails as a login", async () => {
  const bench = createBench();
  await script(bench, "claude", [{ report: REPORT }]);
  delete process.env.ANTHROPIC_API_KEY;
  expect((await bench.run(UNCONFINED)).end).toMatchObject({ kind: "failed", cause: "login" });
});
