import type { Mark } from "../view/states";
import type { Probe } from "../workers/probe";
import { diagnose } from "./doctor";

export interface MachineChecks {
  checks: (Probe & { mark: Mark })[];
  home: string;
}

const MARKS: Record<Probe["state"], Mark> = {
  ok: { label: "Ready", tone: "ok", glyph: "check" },
  warning: { label: "Warning", tone: "warn", glyph: "alert" },
  problem: { label: "Problem", tone: "danger", glyph: "cross" },
  absent: { label: "Absent", tone: "neutral", glyph: "unknown" },
};

/** The form beside them draws the page again at every change, and asking each agent takes a while. */
const FRESH_MS = 15_000;
const recent = new Map<string, { at: number; checks: Promise<MachineChecks> }>();

/** What `doctor` finds. */
export function machineChecks(repoDir: string): Promise<MachineChecks> {
  const known = recent.get(repoDir);
  if (known && Date.now() - known.at < FRESH_MS) return known.checks;
  const checks = diagnose(repoDir).then(({ checks: probes, home }) => ({
    checks: probes.map((probe) => ({ ...probe, mark: MARKS[probe.state] })),
    home,
  }));
  recent.set(repoDir, { at: Date.now(), checks });
  return checks;
}
