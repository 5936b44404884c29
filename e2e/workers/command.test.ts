import { expect, test, vi } from "vitest";
import { createMask } from "../../lib/process/masking";
import { runWorker } from "../../lib/workers/run-worker";
import { commandWorker, createBench, eventsOf, UNCONFINED } from "./bench";
import { describeConformance } from "./conformance";

describeConformance("command");

const unconfined = (command: string) => ({ ...UNCONFINED, ...commandWorker(command) });

test("it gets its brief and its variables, and what it does not report is unknown", async () => {
  const bench = createBench();
  const exit = await bench.run({
    ...unconfined(
      'cat; echo " $WAVEGATE_RUN $WAVEGATE_NODE $WAVEGATE_ATTEMPT $WAVEGATE_ROLE $WAVEGATE_MODEL $WAVEGATE_EFFORT $WAVEGATE_FILES"',
    ),
    granted: [{ repo: ".", path: "extra.ts" }],
    model: "any-model",
    effort: "low",
  });

  expect(eventsOf(bench, "text")[0]?.text).toBe(
    'THE TASK run-1 api 1 builder any-model low ["owned/","extra.ts"]',
  );
  expect(exit).toEqual({
    end: { kind: "finished" },
    usage: { calls: null, tokens: null, usd: null, ms: expect.any(Number) },
  });
});

test("three times ten cents fit a cap of thirty, and nothing negative buys more", async () => {
  const bench = createBench();
  const spend = (usd: number) => `echo '{"type":"usage","usd":${usd}}'`;
  const exit = await bench.run({
    ...unconfined([0.1, 0.1, -5, 0.1].map(spend).join(";")),
    limits: { ...bench.dispatch.limits, usd: 0.3 },
  });
  expect(exit).toMatchObject({ end: { kind: "finished" }, usage: { usd: 0.3, tokens: null } });
});

test("a time limit of months does not fire at once", async () => {
  const bench = createBench();
  const exit = await bench.run({
    ...unconfined("sleep 0.1"),
    limits: { ...bench.dispatch.limits, ms: 1e12 },
  });
  expect(exit.end).toEqual({ kind: "finished" });
});

test.each([
  ["exit 3", "task", "exited with 3"],
  ["no-such-program", "missing", "not found"],
  ['echo { > "$WAVEGATE_RESULT"', "result", "not valid JSON"],
  [`echo '{"status":1}' > "$WAVEGATE_RESULT"`, "result", "result/status"],
  ['echo {} > elsewhere; ln -s "$PWD/elsewhere" "$WAVEGATE_RESULT"', "result", "not a plain"],
  ['mkfifo "$WAVEGATE_RESULT"', "result", "not a plain"],
])("%s fails as %s", async (command, cause, words) => {
  const { end } = await createBench().run(unconfined(command));
  expect(end).toEqual({ kind: "failed", cause, message: expect.stringContaining(words) });
});

test("an agent that is not installed fails with its remedy", async ({ onTestFinished }) => {
  const bench = createBench();
  vi.stubEnv("PATH", bench.home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { end } = await bench.run({ worker: { kind: "codex" } });
  expect(end).toMatchObject({ cause: "missing", message: expect.stringContaining("npm install") });
});

test("secrets and terminal codes reach neither the transcript nor the failure", async () => {
  const bench = createBench();
  const exit = await bench.run({
    ...unconfined(String.raw`printf '\033[31mkey: hunter2hunter2\n' >&2; exit 1`),
    mask: createMask({ API_TOKEN: "hunter2hunter2" }, []),
  });
  expect(eventsOf(bench, "text")).toEqual([
    { type: "text", text: "key: [masked]", stream: "stderr" },
  ]);
  expect(JSON.stringify(exit)).not.toContain("hunter2");
});

test("200 MB of output, 5 MB of it on one line, passes in small events and is not kept", async () => {
  const flood = `head -c 5000000 /dev/zero | tr '\\0' x; echo; yes ${"y".repeat(999)} | head -n 195000`;
  const before = process.memoryUsage.rss();
  const seen = { lines: 0, largest: 0, first: "", rss: before };
  const { end } = await runWorker(
    { ...createBench().dispatch, ...unconfined(flood), mask: createMask({}, []) },
    {
      signal: new AbortController().signal,
      onEvent(event) {
        if (event.type !== "text") return;
        seen.first ||= event.text;
        seen.largest = Math.max(seen.largest, event.text.length);
        if (seen.lines++ % 5_000 === 0) seen.rss = Math.max(seen.rss, process.memoryUsage.rss());
      },
    },
  );

  expect(end).toEqual({ kind: "finished" });
  expect(seen.lines).toBe(195_001);
  expect(seen.first).toMatch(/^x+… \[truncated: 4968000 more characters\]$/);
  expect(seen.largest).toBeLessThan(33_000);
  expect(seen.rss - before).toBeLessThan(100e6);
});
