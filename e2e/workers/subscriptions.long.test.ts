import { mkdirSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { probeAgent } from "../../lib/workers/installed";
import { runWorker } from "../../lib/workers/run-worker";
import { needs } from "../support/needs";
import { createBench, UNCONFINED } from "./bench";
import { describeConformance } from "./conformance";
import { REPORT, script } from "./scripted";

const subscriber = () => Object.assign(createBench(), { subscribes: true });
const isRoot = process.getuid?.() === 0;

// Agents treat root differently, and so does the system. In a user namespace this file runs with
// another id and none of root's powers, and can still read the programs in root's home.
if (isRoot)
  test(
    "all of this file holds for a user who is not root",
    { timeout: 900_000 },
    async ({ skip }) => {
      needs("unshare");
      const asUser = ["--map-user=1000", "--map-group=1000"];
      const probe = await execa("unshare", [...asUser, "true"], { reject: false });
      skip(probe.failed, "Root cannot make a user namespace here.");
      const vitest = ["vitest", "run", import.meta.filename, "--no-color"];
      const { all, exitCode } = await execa("unshare", [...asUser, ...vitest], {
        preferLocal: true,
        all: true,
        reject: false,
      });
      expect(exitCode, all).toBe(0);
    },
  );

describe.each(isRoot ? [] : (["claude", "codex"] as const))("%s by subscription", (kind) => {
  describeConformance(kind, { subscribes: true });

  test("a stray key is not billed, and the usage endpoint is left alone", async () => {
    const bench = subscriber();
    await script(bench, kind, [{ calls: [{ shell: "true" }] }, { report: REPORT }]);
    Object.assign(process.env, { ANTHROPIC_API_KEY: "stray-key", OPENAI_API_KEY: "stray-key" });

    expect((await probeAgent(kind)).login?.payer).toMatch(
      /^Your (Claude subscription|ChatGPT plan)/,
    );
    expect((await bench.run(UNCONFINED)).end).toEqual({ kind: "finished" });
    expect(JSON.stringify(bench.subscription?.requests)).not.toMatch(/stray-key|oauth\/usage/);
  });

  test("a usage limit says when it resets, and the session goes on after it", async () => {
    const bench = subscriber();
    const work = [{ calls: [{ shell: "true" }] }, { report: REPORT }];
    const model = await script(bench, kind, [...work, ...work]);
    const first = await bench.run(UNCONFINED);
    const goOn = ({ session = "" }) =>
      bench.run({ ...UNCONFINED, resume: { session, prompt: "GO ON" } });
    const reset = Math.floor(Date.now() / 1000) + 7200;
    bench.subscription!.limitUntil = reset;

    const limited = await goOn(first);
    expect(limited.end).toMatchObject({ cause: "rate-limit", resetsAt: reset * 1000 });
    expect([limited.usage.tokens ?? 0, limited.usage.usd ?? 0]).toEqual([0, 0]);

    bench.subscription!.limitUntil = 0;
    expect(await goOn(limited)).toMatchObject({
      end: { kind: "finished" },
      session: first.session,
      usage: { ...first.usage, ms: expect.any(Number) },
    });
    expect(JSON.stringify(model.requests.at(-1))).toMatch(/THE TASK.*GO ON/);
  });

  test("workers that start together on an expired login refresh it once", async () => {
    const bench = subscriber();
    await script(bench, kind, Array(3).fill({ report: REPORT }));
    bench.subscription!.signIn(-600);
    const hooks = { signal: new AbortController().signal, onEvent: () => undefined };
    const exits = await Promise.all(
      ["a", "b", "c"].map((tag) => {
        const scratchDir = path.join(bench.dispatch.scratchDir, tag);
        mkdirSync(scratchDir);
        return runWorker({ ...bench.dispatch, ...UNCONFINED, scratchDir }, hooks);
      }),
    );

    expect(exits.map(({ end }) => end)).toEqual(Array(3).fill({ kind: "finished" }));
    expect(bench.subscription!.requests.filter(({ path }) => path.endsWith("/token"))).toHaveLength(
      1,
    );
  });

  test("a login that cannot be refreshed is named as the cause, with its command", async () => {
    const bench = subscriber();
    await script(bench, kind, [{ status: 401 }]);

    expect((await bench.run(UNCONFINED)).end).toMatchObject({
      cause: "login",
      message: expect.stringMatching(/To log in: \w+ (auth )?login$/),
    });
  });
});
