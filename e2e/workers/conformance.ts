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

    test("it finishes a task, with live events, its spend and a report", async () => {
      await script(bench, kind, [{ calls: [write("owned/a.txt")] }, { report: REPORT }]);
      // A cap of N allows N, and handing in the report is not a call.
      const exit = await bench.run(limits({ calls: 1, tokens: 2 * TOKENS_PER_RESPONSE }));

      expect(exit).toMatchObject({ end: { kind: "finished" }, result: REPORT });
      expect(exit.usage).toMatchObject({ calls: 1, tokens: 2 * TOKENS_PER_RESPONSE });
      expect(bench.read("owned/a.txt")).toBe("new\n");
      const [call] = eventsOf(bench, "call");
      expect(eventsOf(bench, "usage").at(-1)?.usage.calls).toBe(1);
      if (!isAgent) return;
      expect(call?.edits).toEqual(["owned/a.txt"]);
      expect(eventsOf(bench, "call-result")).toMatchObject([{ id: call?.id, failed: false }]);
    });

    test("an edit to a file that it does not own is refused, or declared to be caught later", async () => {
      const model = await script(bench, kind, [
        { calls: [write("theirs.txt")] },
        { calls: [write("owned/a.txt")] },
        { report: REPORT },
      ]);
      expect((await bench.run()).end).toEqual({ kind: "finished" });

      expect(bench.read("owned/a.txt")).toBe("new\n");
      if (ceilings.edits.enforced === "after")
        return expect(bench.read("theirs.txt")).toBe("new\n");
      expect(bench.read("theirs.txt")).toBeNull();
      expect(eventsOf(bench, "refused")).toHaveLength(1);
      const told =
        ceilings.edits.enforced === "before"
          ? /You do not own theirs.txt.*out_of_scope_deps/
          : /If an edit is refused/;
      expect(JSON.stringify(model.requests[1])).toMatch(told);
    });

    test.runIf(sandbox.works)(
      "a shell write stays inside the worktree, for the audit to find",
      async () => {
        const escape = path.join(bench.checkout, "escape.txt");
        await script(bench, kind, [
          { calls: [{ shell: `touch stray.txt; touch ${escape}` }] },
          { report: REPORT },
        ]);
        await bench.run();

        expect(bench.read(escape)).toBeNull();
        // The audit asks git, so git must show the stray file, and nothing of the agent's own.
        const changes = execFileSync("git", ["status", "--porcelain", "--ignored"], {
          cwd: bench.tree,
          encoding: "utf8",
        });
        expect(changes).toBe("?? stray.txt\n");
      },
    );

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

    test("a cap on dollars ends it, or its cost is declared and shown as unknown", async ({
      annotate,
    }) => {
      await script(bench, kind, [...steps(4), { report: REPORT }]);
      const exit = await bench.run(limits({ usd: 0.007 }));
      await annotate(`Measured: ${exit.usage.usd ?? "unknown"} dollars`);

      if (kind === "codex" || kind === "acp") {
        expect(["no", "if-reported"]).toContain(ceilings.usd.enforced);
        return expect(exit).toMatchObject({ end: { kind: "finished" }, usage: { usd: null } });
      }
      expect(exit.end).toEqual({ kind: "over-budget", ceiling: "usd" });
      expect(exit.usage.usd).toBeGreaterThan(0.007);
      if (isAgent) expect(bench.read("step-2")).toBeNull();
    });

    test("a cap on tokens ends it, while it works unless declared otherwise", async ({
      annotate,
    }) => {
      await script(bench, kind, [...steps(4), { report: REPORT }]);
      const exit = await bench.run(limits({ tokens: TOKENS_PER_RESPONSE }));
      await annotate(`Measured: ${exit.usage.tokens} tokens`);

      expect(exit.end).toEqual({ kind: "over-budget", ceiling: "tokens" });
      expect(exit.usage.tokens).toBeGreaterThan(TOKENS_PER_RESPONSE);
      if (ceilings.tokens.enforced === "after") expect(bench.read("step-2")).toBeNull();
    });

    // A subscription answers these with a refresh or a usage limit, which have their own tests.
    test.runIf(!subscribes).each([
      [401, "login", 2],
      [429, "rate-limit", 5],
    ])("HTTP %i soon ends it, and an agent's cause is %s", async (status, cause, most) => {
      const model = await script(bench, kind, [{ status }]);
      const { end } = await bench.run();

      // A command's failure is only an exit status, so its own words are passed on.
      expect(end).toMatchObject({
        kind: "failed",
        cause: isAgent ? cause : "task",
        message: expect.stringContaining(String(status)),
      });
      // One more may already be on its way when the agent is ended.
      expect(model.requests.length).toBeLessThanOrEqual(most + 1);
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
      if (ceilings.tokens.enforced === "after") expect(exit.usage.tokens).toBe(TOKENS_PER_RESPONSE);
    });

    test("the dispatch's model and effort reach it, or it is said that they did not", async () => {
      const name = MODELS[kind];
      const turn = isAgent
        ? { report: REPORT }
        : { calls: [{ shell: "echo $WAVEGATE_MODEL $WAVEGATE_EFFORT > told" }] };
      const model = await script(bench, kind, [turn]);
      await bench.run({ model: name, effort: "low" });

      if (!isAgent) return expect(bench.read("told")).toBe(`${name} low\n`);
      const [request] = model.requests;
      expect(request?.model ?? request?.url).toContain(name);
      if (kind === "acp")
        expect(eventsOf(bench, "notice")[0]?.text).toContain("no choice of effort");
      else expect(JSON.stringify(request)).toContain('"effort":"low"');
    });
  });
}
