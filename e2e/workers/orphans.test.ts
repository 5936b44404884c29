import { spawn } from "node:child_process";
import { chmodSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { identify, isAlive, type ProcessId } from "../../lib/process/identity";
import { listProcesses } from "../../lib/process/process-table";
import type { Dispatch } from "../../lib/workers/dispatch";
import { needsSandbox } from "../support/needs";
import { until } from "../support/project";
import { writeIn } from "./agents";
import { commandWorker, createBench, UNCONFINED, type Bench } from "./bench";
import { script } from "./scripted";

/** Starts three awkward children, then exits with the status that the test writes to `exit`. */
const WORKER = `
export MARK=$PWD
sh -c 'trap "" TERM; touch deaf; exec sleep 600' &
setsid sh -c 'touch detached; exec sleep 600' &
env -i MARK=$MARK sh -c 'touch bare; exec sleep 600' &
until [ -s exit ]; do sleep 0.05; done
[ "$(cat exit)" = crash ] && kill -KILL $$
exit 0`;

async function childrenOf(bench: Bench): Promise<ProcessId[]> {
  const find = () =>
    listProcesses().filter(
      (row) => row.name === "sleep" && row.environment().includes(`MARK=${bench.tree}`),
    );
  await until(
    () =>
      ["deaf", "detached", "bare"].every((file) => bench.read(file) !== null) && find().length >= 3,
  );
  return find();
}

function startBystander(): ProcessId {
  const bystander = spawn("sleep", ["600"]);
  onTestFinished(() => void bystander.kill());
  return identify(bystander.pid!);
}

/** A process of its own that runs the worker, as the runner does. */
function startSupervisor(bench: Bench, dispatch: Dispatch) {
  const outfile = path.join(bench.root, "supervisor.cjs");
  const contents = `require("./lib/workers/run-worker").runWorker(
    { ...${JSON.stringify(dispatch)}, mask: String },
    { signal: new AbortController().signal, onEvent() {} })`;
  buildSync({
    stdin: { contents, resolveDir: process.cwd() },
    outfile,
    bundle: true,
    platform: "node",
  });
  const supervisor = spawn(process.execPath, [outfile]);
  onTestFinished(() => void supervisor.kill("SIGKILL"));
  return supervisor;
}

for (const confined of [false, true]) {
  describe(`${confined ? "in" : "without"} the sandbox, no child outlives`, () => {
    beforeEach(({ skip }) => {
      skip(process.platform !== "linux", "This needs Linux's /proc.");
      if (confined) needsSandbox();
    });
    const setting = { ...commandWorker(WORKER), ...(!confined && UNCONFINED) };
    const exitWith = (how: string) => (bench: Bench) =>
      writeFileSync(path.join(bench.tree, "exit"), how);

    test.each([
      ["a stop", (bench: Bench) => bench.stop(), "stopped"],
      ["a normal exit", exitWith("0"), "finished"],
      ["the worker's crash", exitWith("crash"), "failed"],
    ])("%s", async (_name, cause, kind) => {
      const [bench, bystander] = [createBench(), startBystander()];
      const running = bench.run(setting);
      const children = await childrenOf(bench);

      const causedAt = Date.now();
      cause(bench);
      expect((await running).end.kind).toBe(kind);

      expect(Date.now() - causedAt).toBeLessThan(5_000);
      expect(children.filter(isAlive)).toEqual([]);
      expect(isAlive(bystander)).toBe(true);
    });

    test("a time-out", async () => {
      const [bench, bystander] = [createBench(), startBystander()];
      const running = bench.run({ ...setting, limits: { ...bench.dispatch.limits, ms: 3_000 } });
      const children = await childrenOf(bench);
      const { end, usage } = await running;

      expect(end).toEqual({ kind: "over-budget", ceiling: "minutes" });
      expect(usage.ms).toBeLessThan(3_000 + 5_000);
      expect(children.filter(isAlive)).toEqual([]);
      expect(isAlive(bystander)).toBe(true);
    });

    test("the runner's crash", async () => {
      const [bench, bystander] = [createBench(), startBystander()];
      const supervisor = startSupervisor(bench, { ...bench.dispatch, ...setting });
      const children = await childrenOf(bench);

      const killedAt = Date.now();
      supervisor.kill("SIGKILL");
      await until(() => !children.some(isAlive));

      expect(Date.now() - killedAt).toBeLessThan(5_000);
      expect(isAlive(bystander)).toBe(true);
    });
  });
}

/** As Codex does, it is slow to shut down, and runs a call whose hook has died. */
const LINGERING_AGENT = `#!/bin/sh
sleep 600 &
hook=$!
trap ': > asked' TERM
: > hooked
while kill -0 $hook; do wait $hook; done
: > ran`;

test.for([
  ["codex", "a stop", true],
  ["codex", "the runner's crash", false],
  ["claude", "a stop", false],
] as const)("%s does not see its hook die at %s", async ([kind, cause, confined]) => {
  if (confined) needsSandbox();
  const bench = createBench();
  await script(bench, kind, []);
  writeIn(bench.home, { [`bin/${kind}`]: LINGERING_AGENT });
  chmodSync(path.join(bench.home, "bin", kind), 0o755);
  process.env.PATH = `${bench.home}/bin:${process.env.PATH}`;
  const dispatch = { ...bench.dispatch, ...(!confined && UNCONFINED) };
  const supervisor = cause === "a stop" ? undefined : startSupervisor(bench, dispatch);
  if (!supervisor) void bench.run(dispatch);
  await until(() => bench.read("hooked") !== null);

  if (supervisor) supervisor.kill("SIGKILL");
  else bench.stop();
  const isOurs = (row) => row.environment().some((entry) => entry.includes(`[${dispatch.tag}]`));
  await until(() => !listProcesses().some(isOurs));

  expect([bench.read("asked"), bench.read("ran")]).toEqual(["", null]);
});
