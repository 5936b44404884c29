import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { NO_USAGE, type Usage } from "../plan/budget";
import type { Outcome } from "../plan/outcome";
import type { AttemptSpec } from "./spec";

/**
 * How far an attempt has come. It is written before the log hears of it, so that after a crash no
 * spend is forgotten and no worker that had finished is started again.
 */
export interface Progress {
  /** The slot's worktrees are this attempt's. Until then they hold another node's files. */
  ready: boolean;
  usage: Usage;
  session?: string;
  /** The outcome, once the worker has ended; it gains `work` when that is saved. */
  outcome?: Outcome;
}

const NOT_BEGUN: Progress = { ready: false, usage: NO_USAGE };

function save(recordDir: string, name: string, value: unknown): void {
  const file = path.join(recordDir, name);
  mkdirSync(recordDir, { recursive: true, mode: 0o700 });
  writeFileSync(`${file}.new`, JSON.stringify(value), { mode: 0o600 });
  renameSync(`${file}.new`, file);
}

function load<T>(recordDir: string, name: string): T | null {
  const file = path.join(recordDir, name);
  return existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as T) : null;
}

export function saveSpec(recordDir: string, spec: AttemptSpec): void {
  save(recordDir, "spec.json", spec);
}

export function loadSpec(recordDir: string): AttemptSpec | null {
  return load(recordDir, "spec.json");
}

export function saveProgress(recordDir: string, progress: Progress): void {
  save(recordDir, "progress.json", progress);
}

export function loadProgress(recordDir: string): Progress {
  return load(recordDir, "progress.json") ?? NOT_BEGUN;
}
