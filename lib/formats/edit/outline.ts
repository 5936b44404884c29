import type { Dossier } from "../../plan/dossier";
import type { RepoPath } from "../../plan/outcome";
import type { Plan } from "../../plan/plan";
import { agentsByWave } from "../../plan/waves";

/** The parts of a plan that can be edited without touching its text. */
export interface Outline extends Pick<Dossier, "contracts" | "scaffolds"> {
  agents: { id: string; wave: number; task: string; files: RepoPath[] }[];
}

/** Designs and task lists have neither briefs nor contracts of this kind, and are edited as text. */
export function outlineOf(plan: Plan | null): Outline {
  if (!plan || !["contract", "impl"].includes(plan.format))
    return { agents: [], contracts: [], scaffolds: [] };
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
