import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Decider } from "../control/record-decision";
import type { PlanSource } from "../draft/plan-file";
import { addUsage, NO_USAGE, type Budget, type Usage } from "../plan/budget";
import type { Finding } from "../plan/finding";
import type { ProcessId } from "../process/identity";
import type { RunRepo } from "../run/proposal";
import type { Options, Settings } from "../settings/settings";
import { runFolder } from "../store/paths";
import { parseJson } from "../workers/json";
import type { Reasons } from "./suitability";

/** A run's id ends in four digits, so no run can have such a name. */
const SCOUT_ID = /^scout-[0-9a-f]{8}$/;

export type ScoutState =
  | "running"
  | "planned"
  | "not-suitable"
  /** The last draft still has errors. */
  | "invalid"
  | "over-budget"
  | "failed"
  | "stopped"
  | "interrupted";

/** One start of the scout or of the critic. */
export interface Round {
  role: "scout" | "critic";
  usage: Usage;
  /** Absent while it runs. */
  result?: "accepted" | "returned" | "unfinished";
  findings: Finding[];
  /** What it changed in its worktree, all of which was thrown away. */
  discarded: string[];
}

export interface Revised extends PlanSource {
  /** Present when it is a run's own copy of the plan that is revised, and not the file. */
  run?: { id: string; revision: number };
}

/** One request to the scout, and all that came of it. Only its own process writes it. */
export interface Scout {
  id: string;
  createdAt: number;
  by: Decider["by"];
  process: ProcessId;
  repo: RunRepo;
  /** The feature or, for a revision, the comments. */
  request: string;
  /** The plan to revise, as it was when the person commented. */
  revises: Revised | null;
  output: string | null;
  critic: boolean;
  /** The flags as given, for a revision to start from, and the same over the config. */
  flags: Options;
  options: Options;
  settings: Settings;
  /** Over all its rounds, the critic's included. */
  budget: Pick<Budget, "maxCalls" | "maxMinutes" | "maxUsd" | "maxTokens">;

  state: ScoutState;
  reason: string | null;
  rounds: Round[];
  /** Where the plan is. A draft that could not go where it was meant to is in the scout's folder. */
  file: string | null;
  text: string | null;
  reasons?: Reasons;
  /** The run that now awaits approval of the revised plan. */
  run: string | null;
  notices: string[];
}

export function scoutFile(id: string, name: string): string {
  return path.join(runFolder(id), name);
}

export function roundTranscript(id: string, index: number): string {
  return scoutFile(id, `round-${index + 1}.jsonl`);
}

export function saveScout(scout: Scout): void {
  const file = scoutFile(scout.id, "scout.json");
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(`${file}.new`, JSON.stringify(scout), { mode: 0o600 });
  renameSync(`${file}.new`, file);
}

/** A record that a power cut left half written counts as absent, so that it takes no page down. */
export function readScout(id: string): Scout | null {
  const file = scoutFile(id, "scout.json");
  if (!SCOUT_ID.test(id) || !existsSync(file)) return null;
  return (parseJson(readFileSync(file, "utf8")) as Scout | undefined) ?? null;
}

export function spentByScout({ rounds }: Scout): Usage {
  return rounds.map(({ usage }) => usage).reduce(addUsage, NO_USAGE);
}
