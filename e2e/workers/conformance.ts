import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import path from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import type { WorkerKind } from "../../lib/plan/worker-choice";
import { listProcesses } from "../../lib/process/process-table";
import { probeSandbox } from "../../lib/process/sandbox";
import { BACKENDS } from "../../lib/workers/backends";
import type { Action, Turn } from "../support/model-server";
import { TOKENS_PER_RESPONSE } from "../support/model-server-dialects";
import { until } from "../support/project";
import { createBench, eventsOf, UNCONFINED, type Bench } from "./bench";
import { REPORT, script } from "./scripted";

const sandbox = await probeSandbox();

const MODELS: Record<WorkerKind, string> = {
  claude: "claude-opus-4-6",
  codex: "gpt-5.5",
  acp: "gemini-3-flash-preview",
  command: "any-model",
};

/**
 * What every back end must do. Where one cannot, its declared capabilities must say so.
 * The notes that a verbose run prints are the figures in docs/workers.md.
 */
export function describeConformance(kind: WorkerKind, { subscribes = false } = {}): void {
  const { label, ceilings } = BACKENDS[kind];
  const isAgent = kind !== "command";
  const reportsDollars = kind === "claude" || kind === "command";

  describe(`${label} conforms`, () => {
    let bench: Bench;
    beforeEach(() => {
      bench = Object.assign(createBench(), { subscribes });
      if (!sandbox.works) Object.assign(bench.dispatch, UNCONFINED);
    });

    const write = (file: string): Action => ({
      write: path.join(bench.tree, file),
      content: "new\n",
    });
    const limits = (changes: object) => ({ limits: { ...bench.dispatch.limits, ...changes } });
    const steps = (count: number): Turn[] =>
      Array.from({ length: count }, (_, step) => ({
        calls: [{ shell: `sleep 0.2; touch step-${step}` }],
      }));

    test("it does a task within its files, with live events, its spend and a report", async () => {
      const escape = path.join(bench.checkout, "escape.txt");
      const model = await script(bench, kind, [
        { calls: [write("theirs.txt")] },
        { calls: [write("owned/a.txt")] },
        { calls: [{ shell: `touch ${escape}; touch stray.txt` }] },
        { report: REPORT },
      ]);
      // A cap of N allows N, and handing in the report is not a call.
      const spend = { calls: 3, tokens: 4 * TOKENS_PER_RESPONSE };
      const exit = await bench.run(limits(spend));

      expect(exit).toMatchObject({ end: { kind: "finished" }, result: REPORT, usage: spend });
      expect(exit.usage.usd !== null).toBe(reportsDollars);
      expect(eventsOf(bench, "usage").at(-1)?.usage.calls).toBe(3);
      expect(bench.read("owned/a.txt")).toBe("new\n");
      expect(bench.read(escape)).toBe(sandbox.works ? null : "");
      // The audit asks git, so git must show each stray file, and nothing of the agent's own.
      const changes = execFileSync("git", ["status", "--porcelain", "--ignored"], {
        cwd: bench.tree,
        encoding: "utf8",
      });
      const isCaughtLater = ceilings.edits.enforced === "after";
      expect(changes).toBe(`?? owned/\n?? stray.txt\n${isCaughtLater ? "?? theirs.txt\n" : ""}`);
      if (isCaughtLater) return;

      const [call] = eventsOf(bench, "call");
      expect(call?.edits).toEqual(["owned/a.txt"]);
      expect(eventsOf(bench, "call-result")[0]).toMatchObject({ id: call?.id, failed: false });
      expect(eventsOf(bench, "refused")).toHaveLength(1);
      const told =
        ceilings.edits.enforced === "before"
          ? /You do not own theirs.txt.*out_of_scope_deps/
          : /If an edit is refused/;
      expect(JSON.stringify(model.requests[1])).toMatch(told);
    });

    test("five parallel calls under a cap of three", async ({ annotate }) => {
      const calls = [1, 2, 3, 4, 5].map((number) => write(`owned/${number}.txt`));
      await script(bench, kind, [{ calls }, { stall: true }]);
      const exit = await bench.run(limits({ calls: 3 }));
      await annotate(`Measured: ${exit.usage.calls} calls`);

      expect(exit.end).toEqual({ kind: "over-budget", ceiling: "calls" });
      if (!isAgent) return expect(ceilings.calls.enforced).toBe("if-reported");
      expect(readdirSync(path.join(bench.tree, "owned"))).toHaveLength(3);
      expect(exit.usage.calls).toBe(3);
    });

    test("a cap on dollars ends it, unless it is declared not to", async ({ annotate }) => {
      if (!reportsDollars) return expect(["no", "if-reported"]).toContain(ceilings.usd.enforced);
      await script(bench, kind, [...steps(4), { report: REPORT }]);
      const exit = await bench.run(limits({ usd: 0.007 }));
      await annotate(`Measured: ${exit.usage.usd} dollars`);

      expect(exit.end).toEqual({ kind: "over-budget", ceiling: "usd" });
      expect(exit.usage.usd).toBeGreaterThan(0.007);
      if (isAgent) expect(bench.read("step-2")).toBeNull();
    });

    test("a cap on tokens ends it while it works", async ({ annotate }) => {
      await script(bench, kind, [...steps(4), { report: REPORT }]);
      const exit = await bench.run(limits({ tokens: TOKENS_PER_RESPONSE }));
      await annotate(`Measured: ${exit.usage.tokens} tokens`);

      expect(exit.end).toEqual({ kind: "over-budget", ceiling: "tokens" });
      expect(exit.usage.tokens).toBeGreaterThan(TOKENS_PER_RESPONSE);
      if (isAgent) expect(bench.read("step-2")).toBeNull();
    });

    const expectFault = async (status: number, cause: string, most: number, changes = {}) => {
      const model = await script(bench, kind, [{ status }]);
      const { end } = await bench.run(changes);

      // A command's failure is only an exit status, so its own words are passed on.
      expect(end).toMatchObject({
        kind: "failed",
        cause: isAgent ? cause : "task",
        message: expect.stringContaining(String(status)),
      });
      // One more may already be on its way when the agent is ended.
      expect(model.requests.length).toBeLessThanOrEqual(most + 1);
      return model.requests;
    };

    test("it asks for the chosen model and effort, and a refused login soon ends it", async ({
      skip,
    }) => {
      skip(subscribes, "A subscription's refresh has tests of its own.");
      const [request] = await expectFault(401, "login", 2, { model: MODELS[kind], effort: "low" });

      if (!isAgent) return;
      expect(request?.model ?? request?.url).toContain(MODELS[kind]);
      if (kind === "acp")
        expect(eventsOf(bench, "notice")[0]?.text).toContain("no choice of effort");
      else expect(JSON.stringify(request)).toContain('"effort":"low"');
    });

    test("a rate limit soon ends it", async ({ skip }) => {
      skip(subscribes, "A subscription's usage limit has a test of its own.");
      await expectFault(429, "rate-limit", 5);
    });

    test("a stalled stream ends an agent; a silent command is bound by time alone", async () => {
      await script(bench, kind, [{ stall: true }]);
      const { end } = await bench.run(
        isAgent ? { stallMs: 5_000 } : { stallMs: 50, ...limits({ ms: 500 }) },
      );

      expect(end).toMatchObject(
        isAgent
          ? { kind: "failed", cause: "stalled" }
          : { kind: "over-budget", ceiling: "minutes" },
      );
    });

    test("stop ends its whole tree within five seconds", async ({ annotate }) => {
      await script(bench, kind, [
        { calls: [{ shell: "trap '' TERM; touch started; sleep 600" }] },
        { stall: true },
      ]);
      const itsProcesses = () =>
        listProcesses().filter((row) => row.environment().join().includes(bench.dispatch.tag));
      const running = bench.run();
      await until(() => bench.read("started") !== null);
      expect(itsProcesses()).not.toEqual([]);

      const stoppedAt = Date.now();
      bench.stop();
      const exit = await running;
      const took = Date.now() - stoppedAt;
      await annotate(`Measured: ${took} ms`);

      expect(took).toBeLessThan(5_000);
      expect(exit.end).toEqual({ kind: "stopped" });
      expect(itsProcesses()).toEqual([]);
      if (isAgent) expect(exit.usage.tokens).toBe(TOKENS_PER_RESPONSE);
    });
  });
}
