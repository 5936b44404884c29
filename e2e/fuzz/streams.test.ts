import { appendFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import path from "node:path";
import { PassThrough } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { usageSchema } from "../../lib/plan/budget";
import { createMask } from "../../lib/process/masking";
import { supervise } from "../../lib/process/supervise";
import { resultFile } from "../../lib/workers/result";
import { runWorker } from "../../lib/workers/run-worker";
import { createBench, UNCONFINED } from "../workers/bench";
import { ABYSS, damaged, fuzz } from "./damage";
import { SESSIONS } from "./stream-samples";

// Only the process is made up, since starting one would take most of each input's time.
vi.mock("../../lib/process/supervise");
vi.mock("which", () => {
  const sync = (name) => name;
  return { default: Object.assign(async (name) => sync(name), { sync }) };
});

const CONTROL_CHARACTER = /[^\P{Cc}\n\t]/u;
const mask = createMask({ TOKEN: "hunter2-hunter2" }, []);

function askGuard(address, body) {
  const [port, secret] = address.split(":");
  return new Promise((resolve, reject) => {
    request({ host: "127.0.0.1", port, method: "POST", path: `/${secret}`, agent: false })
      .on("response", (response) => resolve(response.resume()))
      .on("error", reject)
      .end(body);
  });
}

/** Stands in for a program that sends `steps` and exits with 0. */
function actOut(steps, { env }, files) {
  const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
  // Claude Code is asked for its spend before each call, and waited for.
  stdin.on("data", async (line) => {
    await nextTurn();
    if (line.includes("control_request") && stdout.writable)
      stdout.write('{"type":"control_response","response":{}}\n');
  });
  const exit = (async () => {
    for (const [channel, text] of steps) {
      await nextTurn().then(nextTurn);
      if (channel === "out") stdout.write(`${text}\n`);
      else if (channel === "hook")
        await askGuard(env.WAVEGATE_GUARD, text.replace("<log>", files.log));
      else appendFileSync(files[channel], `${text}\n`);
    }
    await nextTurn();
    for (const output of [stdout, stderr]) output.end();
    return 0;
  })();
  return { stdin, stdout, stderr, exit };
}

async function run(bench, kind, steps) {
  const files = { log: path.join(bench.home, "log"), result: resultFile(bench.dispatch) };
  for (const file of Object.values(files)) rmSync(file, { force: true });
  vi.mocked(supervise)
    .mockReset()
    .mockImplementation((launch) => actOut(steps, launch, files));

  const events = [];
  const exit = await runWorker(
    { ...bench.dispatch, ...UNCONFINED, worker: { kind, command: "agent" }, mask },
    { signal: new AbortController().signal, onEvent: (event) => events.push(event) },
  );
  return { exit, events };
}

function expectSound({ exit, events }) {
  if (exit.end.kind === "failed") expect(exit.end.message).toMatch(/\S/);
  expect(JSON.parse(JSON.stringify(exit)).end).toEqual(exit.end);

  // What the log would refuse, or what would buy more budget, must not come out as spend.
  const spends = [...events.flatMap(({ usage }) => usage ?? []), exit.usage];
  spends.forEach((usage) => usageSchema.parse(usage));
  for (const meter of ["calls", "tokens", "usd"]) {
    const readings = [0, ...spends.map((usage) => usage[meter] ?? 0)];
    expect(readings).toEqual(readings.toSorted((a, b) => a - b));
  }

  for (const event of events) {
    expect(Buffer.byteLength(JSON.stringify(event))).toBeLessThan(256 * 1024);
    expect(Object.values(event).join()).not.toMatch(CONTROL_CHARACTER);
  }
}

const sessionOf = (bench, kind) =>
  SESSIONS[kind].map(([channel, message]) => [
    channel,
    channel === "hook" ? { ...message, cwd: bench.tree } : message,
  ]);
const asText = ([channel, message]) => [channel, JSON.stringify(message)];

test.for(Object.keys(SESSIONS))(
  "a damaged %s stream ends cleanly",
  { timeout: 0 },
  async (kind) => {
    const bench = createBench();
    // An agent's settings are read before it starts, and must not be those of whoever runs this.
    vi.stubEnv("HOME", bench.home);
    const session = sessionOf(bench, kind);
    expect((await run(bench, kind, session.map(asText))).exit).toMatchObject({
      end: { kind: "finished" },
      result: { notes: "Done." },
      usage: { calls: expect.any(Number), tokens: expect.any(Number) },
    });

    // The ACP library logs each message that it rejects, and each crash of a handler.
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    const steps = session.map(([channel, message]) =>
      fc.oneof(
        { weight: 2, arbitrary: fc.constant(asText([channel, message])) },
        { weight: 1, arbitrary: fc.tuple(fc.constant(channel), damaged(message)) },
      ),
    );
    await fuzz(50, fc.tuple(...steps), async (damagedSteps) => {
      logged.mockClear();
      expectSound(await run(bench, kind, damagedSteps));
      expect(logged.mock.calls.map(([, detail]) => detail?.message)).not.toContain(
        "Internal error",
      );
    });
  },
);

/** The sound session with `from` replaced. */
async function runWith(kind, from, to) {
  const bench = createBench();
  // An agent's settings are read before it starts, and must not be those of whoever runs this.
  vi.stubEnv("HOME", bench.home);
  const sound = sessionOf(bench, kind).map(asText);
  const steps = sound.map(([channel, text]) => [channel, text.replace(from, to)]);
  expect(steps).not.toEqual(sound);
  return run(bench, kind, steps);
}

test.each([
  ["command", "a bottomless input", '{"file":"a"}', ABYSS, {}],
  ["command", "a bottomless report", '"notes"', `"more":${ABYSS},"notes"`, {}],
  ["command", "spend without end", /0\.\d|900/g, "1e308", {}],
  ["claude", "a total that falls", '"total_cost_usd":0.2', '"total_cost_usd":-1', { usd: 0.1 }],
  ["codex", "a million blank lines", "+new", "\\n".repeat(1e6) + "+new", { calls: 2 }],
  ["acp", "a bottomless input", '{"text":"new"}', ABYSS, { calls: 2 }],
  ["acp", "an empty answer", /\{"stopReason.*/, "null}", { tokens: null }],
  ["acp", "tokens that are no number", '"totalTokens":25', '"totalTokens":[]', { tokens: null }],
])("%s survives %s", async (kind, _what, from, to, usage) => {
  const ran = await runWith(kind, from, to);
  expectSound(ran);
  expect(ran.exit.usage).toMatchObject(usage);
});

test.each([0, 40_000])("a secret that ACP splits after %i characters stays hidden", async (at) => {
  const split = (line) =>
    [`${"x".repeat(at)}hunter2-`, "hunter2 is the key"]
      .map((text) => line.replace(/"text":".*"/, `"text":"${text}"`))
      .join("\n");
  const { events } = await runWith("acp", /.*agent_message_chunk.*/, split);
  expect(events.filter(({ type }) => type === "text")).toHaveLength(1);
  expect(JSON.stringify(events)).not.toContain("hunter2");
});

test.each(["claude", "codex"])("%s is ended if its calls never reach the guard", async (kind) => {
  const { exit } = await runWith(kind, /.*hook_event_name.*/, "");
  expect(exit.end).toMatchObject({ kind: "failed", cause: "missing" });
});
