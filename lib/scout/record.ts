import path from "node:path";
import * as z from "zod";
import type { PlanSource } from "../draft/plan-file";
import { addUsage, NO_USAGE, type Ceilings, type Usage } from "../plan/budget";
import type { Finding } from "../plan/finding";
import type { ProcessId } from "../process/identity";
import { entrySchema, type Actor } from "../run/events";
import type { RunRepo } from "../run/proposal";
import type { Options, Settings } from "../settings/settings";
import { Log } from "../store/log";
import { runFolder } from "../store/paths";
import type { Material } from "./material";
import type { ShownDraft } from "./shown";
import type { Reasons } from "./suitability";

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

/** One request to the scout, and all that came of it. */
export interface Scout {
  id: string;
  seq: number;
  createdAt: number;
  by: Exclude<Actor, "runner">;
  process: ProcessId;
  repo: RunRepo;
  /** The feature or, for a revision, the comments. */
  request: string;
  material?: Material;
  /** The plan to revise, as it was when the person commented. */
  revises: Revised | null;
  output: string | null;
  critic: boolean;
  /** The flags as given, for a revision to start from, and the same over the config. */
  flags: Options;
  options: Options;
  settings: Settings;
  /** Over all its rounds, the critic's included. */
  budget: Ceilings;

  state: ScoutState;
  reason: string | null;
  /** The one that it reached. */
  ceiling?: string;
  stopRequested?: boolean;
  rounds: Round[];
  /** Where the plan is. A draft that could not go where it was meant to is in the scout's folder. */
  file: string | null;
  /** The last draft. It alone is not masked, so a report is made from `shown`. */
  text: string | null;
  shown?: ShownDraft;
  reasons?: Reasons;
  /** The run that now awaits approval of the revised plan. */
  run: string | null;
  notices: string[];
}

export function scoutFile(id: string, name: string): string {
  return path.join(runFolder(id), name);
}

/** Holds the attempt's journal. Its transcript lies beside it. */
export function roundFolder(id: string, index: number): string {
  return scoutFile(id, `round-${index + 1}`);
}

const eventSchema = z.union([
  z.object({ type: z.literal("scout.advanced"), facts: z.custom<Partial<Scout>>() }),
  z.object({ type: z.literal("round.started"), role: z.enum(["scout", "critic"]) }),
  z.object({ type: z.literal("round.advanced"), facts: z.custom<Partial<Round>>() }),
]);
type ScoutEvent = z.infer<typeof eventSchema>;

function apply(scout: Scout, event: ScoutEvent): Scout {
  if (event.type === "scout.advanced") return { ...scout, ...event.facts };
  const rounds = [...scout.rounds];
  if (event.type === "round.advanced") rounds.push({ ...(rounds.pop() as Round), ...event.facts });
  else rounds.push({ role: event.role, usage: NO_USAGE, findings: [], discarded: [] });
  return { ...scout, rounds };
}

/** Its first event holds the whole request. */
export const scoutLog = new Log<Scout, { by: Actor; event: ScoutEvent }>(
  "scout",
  entrySchema.extend({ event: eventSchema }),
  (_, entries, known) => ({
    ...entries.map(({ event }) => event).reduce(apply, known as Scout),
    seq: (known?.seq ?? 0) + entries.length,
  }),
);

export function record(id: string, event: ScoutEvent, by: Actor = "runner"): Promise<Scout> {
  return scoutLog.append(id, () => ({ by, event }));
}

export function advance(id: string, facts: Partial<Scout>, by?: Actor): Promise<Scout> {
  return record(id, { type: "scout.advanced", facts }, by);
}

export async function notice(id: string, text: string): Promise<void> {
  await advance(id, { notices: [...((await scoutLog.read(id))?.notices ?? []), text] });
}

export function spentByScout({ rounds }: Scout): Usage {
  return rounds.map(({ usage }) => usage).reduce(addUsage, NO_USAGE);
}
