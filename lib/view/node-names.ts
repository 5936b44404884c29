import { isSubtask } from "../plan/design/subtasks";
import { CURRENT_REPO, type PlanNode } from "../plan/plan";
import type { NodeLook } from "./scene";

const JUDGING_ROLES = ["referee", "reviewer", "smoke", "critic"];

export function lookOf({ kind, role }: PlanNode): NodeLook {
  if (kind === "human-gate") return "gate";
  if (kind !== "agent") return kind;
  if (role === "scaffold") return "scaffold";
  return JUDGING_ROLES.includes(role) ? "judge" : "agent";
}

export function waveTitle(wave: number): string {
  return wave === 0 ? "Scaffold" : `Wave ${wave}`;
}

/** A plan's own nodes go by their ids. What Wavegate adds is named for what it does. */
export function titleOf(node: PlanNode): string {
  const { id, declared, kind, gate, wave } = node;
  if (declared || isSubtask(node)) return id;
  if (kind === "merge") return "Merge and check";
  if (kind !== "human-gate") return "Scaffold";
  if (gate === "approve") return "Plan approval";
  if (gate === "land") return "Landing";
  return wave ? `Gate after wave ${wave}` : "Human gate";
}

export function pathLabel({ repo, path }: { repo: string; path: string }): string {
  return repo === CURRENT_REPO ? path : `${baseName(repo)}:${path}`;
}

export function baseName(path: string): string {
  return path.split(/[/\\]/).findLast(Boolean) ?? path;
}
