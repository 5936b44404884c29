import type { RepoPath } from "../../plan/outcome";
import type { Plan } from "../../plan/plan";
import { agentsByWave } from "../../plan/waves";

export const CONTRACT_FIELDS = ["name", "location", "description", "definition"] as const;

/** The parts of a plan that can be edited without touching its text. */
export interface Outline {
  agents: { id: string; wave: number; task: string; files: RepoPath[] }[];
  contracts: Plan["dossier"]["contracts"];
}

/** A design has neither briefs nor contracts of this kind, and is edited as text. */
export function outlineOf(plan: Plan | null): Outline {
  if (!plan || plan.format === "design") return { agents: [], contracts: [] };
  const agents = [...agentsByWave(plan.nodes)].flatMap(([wave, nodes]) =>
    nodes
      .filter(({ declared }) => declared)
      .map(({ id, task, owns }) => {
        const files = new Map(owns.map(({ repo, path }) => [`${repo}\0${path}`, { repo, path }]));
        return { id, wave, task, files: [...files.values()] };
      }),
  );
  return { agents, contracts: plan.dossier.contracts };
}
