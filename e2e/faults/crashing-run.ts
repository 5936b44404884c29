import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { decideRun } from "../../lib/control/decide";
import { startRun } from "../../lib/control/start";
import { isAlive } from "../../lib/process/identity";
import { statusOf } from "../../lib/run/status";
import { loadHistory, loadRun, untilAtRest } from "../../lib/store/runs";
import { Project, until } from "../support/project";
import { addLibrary, ANSWERS, OWNED, SAMPLE_FILES, SAMPLE_PLANS } from "../support/sample-plans";

/** Holds a lock on its worktree for as long as it or the child that it leaves behind lives. */
const WORKER = `exec 9> "$SHARED/lock-$(pwd | cksum | cut -d' ' -f1)"
  flock -n 9 || touch "$SHARED/two-in-one"
  setsid sleep 600 > /dev/null 2>&1 &
  echo $WAVEGATE_NODE\${WAVEGATE_CANDIDATE:+:$WAVEGATE_CANDIDATE} >> "$SHARED/starts"
  echo '{"type":"usage","usd":1}'; sleep 0.15
  ${ANSWERS}
  for file in ${OWNED}; do
    ls | grep -vx $file > "$WAVEGATE_RESULT.list"; mv "$WAVEGATE_RESULT.list" $file
    [ $WAVEGATE_NODE != C ] || cp $file ../library/
  done`;

const NEXT = {
  "awaiting-approval": "approve",
  "awaiting-continue": "continue",
  interrupted: "resume",
  done: "land",
};

export function survivors(project) {
  const carriesMark = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/environ`, "latin1").includes(`SHARED=${project.shared}\0`);
    } catch {
      return false;
    }
  };
  return readdirSync("/proc").filter((name) => /^\d+$/.test(name) && carriesMark(name));
}

async function killLater(id, ms) {
  await sleep(ms);
  const run = await loadRun(id);
  const target = run.landing ?? (statusOf(run).state === "running" && run.runner);
  if (target && isAlive(target)) process.kill(target.pid, "SIGKILL");
}

/**
 * Takes a sample plan to its landing on a moved base, through crashes: at the named `points`, or
 * `ms` after the decision numbered `step`. Asserts what must hold after any crash.
 */
export async function runThroughCrashes(format, { points = [], step = -1, ms = 0 }) {
  const project = new Project(SAMPLE_FILES);
  const library = format === "impl" ? addLibrary(project) : null;
  library?.commit("README.md", "# Library\n");
  project.write({ "../shared/moments": "" });
  const preload = `--require ${path.resolve("e2e/faults/crash-preload.cjs")}`;
  Object.assign(process.env, project.env, { NODE_OPTIONS: preload, CRASH_AT: points.join() });
  const flags = { command: WORKER };
  const plan = SAMPLE_PLANS[format](project, "sample");
  const { id } = (await startRun(project.dir, plan, { flags, fresh: true })).run;
  project.commit({ later: "The user went on.\n" });
  library?.commit("later", "Here too.\n");

  const durations = [];
  let spent = 0;
  let status = statusOf(await loadRun(id));
  while (status.state !== "landed") {
    expect(NEXT, status.reason).toHaveProperty(status.state);
    expect(durations.length, "decisions").toBeLessThan(8 + points.length);
    const began = Date.now();
    const killing = durations.length === step && killLater(id, ms);
    await decideRun(id, { kind: NEXT[status.state] }, { by: "cli" }).catch((error) => {
      expect(error.message).toMatch(/Landing was interrupted|Git is busy|moved while/);
    });
    status = statusOf(await untilAtRest(id));
    await killing;
    durations.push(Date.now() - began);
    expect(status.usd ?? 0).toBeGreaterThanOrEqual(spent);
    spent = status.usd ?? 0;
  }

  const events = (await loadHistory(id)).map(({ event }) => event);
  const starts = project.read("../shared/starts").trim().split("\n");
  for (const { id: node, attempts, usd } of status.nodes.flatMap((n) => [n, ...(n.aides ?? [])])) {
    const own = events.filter((event) => event.node === node);
    const finished = own.findIndex(({ outcome }) => outcome?.end.kind === "finished");
    expect(own.slice(finished + 1), `${node} after it had finished`).toEqual([]);
    const started = starts.filter((name) => name === node).length;
    expect(attempts).toBeGreaterThanOrEqual(started);
    const reported = new Set(
      own
        .filter(({ usage, outcome }) => (usage ?? outcome?.usage)?.usd)
        .map(({ attempt }) => attempt),
    );
    expect(usd).toBe(reported.size || null);
  }
  expect(existsSync(`${project.shared}/two-in-one`)).toBe(false);
  const repos = library ? [project, library] : [project];
  for (const repo of repos) {
    expect(repo.git("status", "--short")).toBe("");
    repo.git("fsck", "--full", "--strict", "--no-dangling");
  }
  await until(() => survivors(project).length === 0);

  const result = {
    trees: repos.map((repo) => repo.git("rev-parse", "main^{tree}")),
    moments: project.read("../shared/moments").trim().split("\n"),
    interrupted: events.some(({ type }) => type === "run.halted" || type === "landing.refused"),
    durations,
  };
  rmSync(project.root, { recursive: true, force: true });
  return result;
}
