import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import * as z from "zod";
import { reportSchema } from "../../lib/plan/report";
import type { Dispatch, WorkerEvent, WorkerExit, WorkerHooks } from "../../lib/workers/dispatch";
import { runWorker } from "../../lib/workers/run-worker";
import type { Subscription } from "./subscription";

/** Not the system's temporary folder, which the agents' own sandboxes leave writable. */
const BENCHES = path.join(homedir(), ".cache", "wavegate-test-benches");

/** The folders of one attempt, laid out as the runner lays them out. */
export interface Bench {
  root: string;
  tree: string;
  checkout: string;
  store: string;
  home: string;
  dispatch: Dispatch;
  events: WorkerEvent[];
  /** Makes `script` sign the agent in by subscription, which it then puts beside this. */
  subscribes?: boolean;
  subscription?: Subscription;
  run(changes?: Partial<Dispatch>, hooks?: Partial<WorkerHooks>): Promise<WorkerExit>;
  stop(): void;
  /** A file of the worktree, or `null` if there is none. */
  read(file: string): string | null;
}

/** Its worker is ended, and its folders removed, when the current test ends. */
export function createBench(): Bench {
  mkdirSync(BENCHES, { recursive: true });
  const root = realpathSync(mkdtempSync(path.join(BENCHES, "b-")));
  const folder = (name: string): string => {
    mkdirSync(path.join(root, name), { recursive: true });
    return path.join(root, name);
  };
  const [store, checkout, home] = [folder("store"), folder("checkout"), folder("home")];
  const [open, tree, scratchDir] = [
    folder("store/open"),
    folder("store/open/repo"),
    folder("store/open/.scratch"),
  ];
  execFileSync("git", [
    "init",
    "--quiet",
    "--separate-git-dir",
    path.join(open, ".git-folder"),
    tree,
  ]);

  const dispatch: Dispatch = {
    worker: { kind: "command" },
    run: "run-1",
    node: "api",
    attempt: 1,
    role: "builder",
    brief: "THE TASK",
    cwd: tree,
    trees: { ".": tree },
    owns: [{ repo: ".", path: "owned/", syntax: "path" }],
    granted: [],
    offLimits: [],
    resultSchema: z.toJSONSchema(reportSchema, { io: "input", target: "draft-7" }),
    limits: { calls: 20, ms: 150_000, usd: null, tokens: null },
    stallMs: 120_000,
    env: {},
    scratchDir,
    tag: randomUUID(),
    confinement: { writable: [open], readOnly: [checkout], hidden: [store], temp: scratchDir },
    sandboxOff: false,
    checkout,
    keptFolders: [checkout, store],
    mask: (text) => text,
  };
  const events: WorkerEvent[] = [];
  const stopping = new AbortController();
  const hooks = { signal: stopping.signal, onEvent: (event: WorkerEvent) => events.push(event) };
  let running: Promise<WorkerExit> | undefined;
  onTestFinished(async () => {
    stopping.abort();
    await running;
    rmSync(root, { recursive: true, force: true });
  });

  return {
    ...{ root, tree, checkout, store, home, dispatch, events },
    run: (changes, more) => {
      const signal = AbortSignal.any([hooks.signal, more?.signal ?? hooks.signal]);
      return (running = runWorker({ ...dispatch, ...changes }, { ...hooks, ...more, signal }));
    },
    stop: () => stopping.abort(),
    read(file) {
      const target = path.resolve(tree, file);
      return existsSync(target) ? readFileSync(target, "utf8") : null;
    },
  };
}

export function eventsOf<Type extends WorkerEvent["type"]>(bench: Bench, type: Type) {
  return bench.events.filter(
    (event): event is Extract<WorkerEvent, { type: Type }> => event.type === type,
  );
}

export function commandWorker(command: string): Pick<Dispatch, "worker"> {
  return { worker: { kind: "command", command } };
}

export const UNCONFINED = { confinement: null, sandboxOff: true };
