import type { Dossier } from "../../plan/dossier";
import type { RepoPath } from "../../plan/outcome";
import type { Plan } from "../../plan/plan";
import { agentsByWave } from "../../plan/waves";

/** The parts of a plan that can be edited without touching its text. */
export interface Outline extends Pick<Dossier, "contracts" | "scaffolds"> {
  agents: { id: string; wave: number; task: string; files: RepoPath[] }[];
}

/** A design has neither briefs nor contracts of this kind, and is edited as text. */
export function outlineOf(plan: Plan | null): Outline {
  if (!plan || plan.format === "design") return { agents: [], contracts: [], scaffolds: [] };
  const agents = [...agentsByWave(plan.nodes)].flatMap(([wave, nodes]) =>
    nodes
      .filter(({ declared }) => declared)
      .map(({ id, task, owns }) => {
        const files = new Map(owns.map(({ repo, path }) => [`${repo}\0${path}`, { repo, path }]));
        return { id, wave, task, files: [...files.values()] };
      }),
  );
  const { contracts, scaffolds } = plan.dossier;
  return { agents, contracts, scaffolds };
}
