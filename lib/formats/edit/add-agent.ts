import * as z from "zod";
import type { Plan } from "../../plan/plan";
import { agentsByWave } from "../../plan/waves";
import { Uneditable } from "./apply-change";
import type { Change } from "./change";
import { append, entriesIn, type Entry } from "./entries";

export const newAgentSchema = z.object({
  id: z.string(),
  wave: z.int().positive(),
  files: z.array(z.string()),
  task: z.string(),
});

/** Adds an agent to a wave, and the wave too if it is new. Its files are in the current repository. */
export function additionChanges(
  root: Entry,
  plan: Plan | null,
  { id, wave, files, task }: z.infer<typeof newAgentSchema>,
): Change[] {
  if (!plan || plan.format === "design") throw new Uneditable("Add it in the plan's text.");
  if (plan.format === "contract") {
    // A contract's waves are computed, so a task reaches one by following the wave before.
    const deps = agentsByWave(plan.nodes)
      .get(wave - 1)
      ?.map((agent) => agent.id);
    return [append(root, "tasks", { name: id, files, task, ...(deps && { deps }) })];
  }

  const agent = { id, task, files };
  const known = entriesIn(root, "waves").find(({ value }) => Number(value.number) === wave);
  const table = entriesIn(root, "file_ownership");
  const repo = plan.currentRepoName;
  const rows = (table.length > 0 ? files : []).map((file, offset): Change => ({
    op: "insert",
    path: ["file_ownership", table.length + offset],
    value: { file, agent: id, wave, ...(repo && { repo }) },
  }));
  return [
    known
      ? append(known, "agents", agent)
      : append(root, "waves", { number: wave, agents: [agent] }),
    ...rows,
  ];
}
