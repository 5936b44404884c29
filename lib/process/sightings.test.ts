import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { identify, isAlive, isAliveNow } from "./identity";
import { endLeftovers } from "./leftovers";
import { findProcess } from "./process-table";
import { lookAround, sightingsOf } from "./sightings";
import { supervise } from "./supervise";

// Real processes, seen as macOS shows Apple's own programs: without their environment.
vi.mock("./process-table", async (original) => {
  const real = await original();
  return {
    ...real,
    HAS_PROC: false,
    listProcesses: () => real.listProcesses().map((row) => ({ ...row, environment: () => [] })),
    findProcess: vi.fn(real.findProcess),
  };
});

const DETACHES = `
const child = require("child_process").spawn("sleep", ["600"], { detached: true, stdio: "ignore" });
console.log(child.pid);
process.stdin.on("end", () => process.exit()).resume();`;

async function startDetaching() {
  const tag = randomUUID();
  const command = [process.execPath, "-e", DETACHES];
  const child = supervise({ command, cwd: "/", tag, confinement: null });
  const sleeper = identify(Number(String((await once(child.stdout, "data"))[0])));
  onTestFinished(() => void (isAliveNow(sleeper) && process.kill(sleeper.pid)));
  return { tag, child, sleeper };
}

test("what left the group and outlived its parent is ended with the command", async () => {
  const { tag, child, sleeper } = await startDetaching();
  lookAround();
  child.stdin.end();
  await child.exit;
  expect(isAliveNow(sleeper)).toBe(false);
  expect(sightingsOf(tag)).toEqual([]);
});

test("the tag alone finds a command's processes, and no other command's", async () => {
  const [ours, theirs] = await Promise.all([startDetaching(), startDetaching()]);
  await endLeftovers(ours.tag);
  expect([ours, theirs].map(({ sleeper }) => isAliveNow(sleeper))).toEqual([false, true]);
  await endLeftovers(theirs.tag);
});

test("polling a process does not list it each time, and still sees it end", async () => {
  const { tag, child, sleeper } = await startDetaching();
  const leader = identify(findProcess(sleeper.pid).parent);
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  vi.mocked(findProcess).mockClear();
  for (let poll = 0; poll < 50; poll++) expect(isAlive(leader)).toBe(true);
  expect(findProcess).toHaveBeenCalledTimes(1);

  await endLeftovers(tag);
  await child.exit;
  expect(isAlive(leader)).toBe(false);
});
