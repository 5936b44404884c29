import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { isAliveNow } from "../../lib/process/identity";
import { listProcesses } from "../../lib/process/process-table";
import { until, WRITE_OWNED } from "../support/project";
import { button, test } from "./dashboard";

function runnersOf(run) {
  return listProcesses().filter(({ pid }) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8").endsWith(`/runner.js\0${run}\0`);
    } catch {
      return false;
    }
  });
}

test("a runner waits behind an open gate, does nothing until the click, and may go", async ({
  page,
  project,
  dashboard,
}) => {
  test.skip(!existsSync("/proc"), "This needs Linux's /proc.");
  const after = (name, dep) => ({ files: [name], deps: [dep] });
  const tasks = { a: ["a"], b: after("b", "a"), c: after("c", "b"), d: after("d", "c") };
  const worker = `echo $PPID > "$SHARED/$WAVEGATE_NODE"; ${WRITE_OWNED}`;
  const { run } = await project.start(project.plan(tasks), worker);
  const runnerOf = (node) => Number(project.read(`../shared/${node}`));
  const openGate = async () => {
    await until(() => runnersOf(run).length === 0);
    await dashboard.open(`/runs/${run}`);
    return until(() => runnersOf(run)[0]);
  };
  const pass = async (node) => {
    await button(page, "Continue").first().click();
    await until(() => existsSync(`${project.shared}/${node}`));
    await until(async () => (await project.json("status", run)).state === "awaiting-continue");
    await page.goto("about:blank");
  };

  const first = await openGate();
  expect(await project.json("status", run)).toMatchObject({ runnerPid: null });
  expect(readdirSync(project.shared)).toEqual(["a"]);
  await pass("b");
  expect(runnerOf("b")).toBe(first.pid);

  const second = await openGate();
  process.kill(second.pid, "SIGKILL");
  await until(() => !isAliveNow(second));
  await pass("c");
  expect(runnerOf("c")).not.toBe(second.pid);

  await openGate();
  expect((await project.json("continue", run)).state).toBe("done");
  await until(() => runnersOf(run).length === 0);

  expect((await project.json("continue", run)).exit).toBe(1);
  expect((await project.json("continue", "mistyped")).exit).toBe(1);
  await until(() => runnersOf(run).length === 0);
  expect(readdirSync(`${project.home}/runs`)).toEqual([run]);
});
