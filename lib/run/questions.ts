import * as z from "zod";
import { MINUTE_MS } from "../plan/budget";
import { isSubtask } from "../plan/design/subtasks";
import { repoPathSchema, type RepoPath } from "../plan/outcome";
import { filesAskedFor } from "./asked-files";
import { isAsking, questionOf, waitsOf } from "./conversation";
import { grantObstacle } from "./decisions";
import type { NodeRun } from "./node-run";
import { locate, type Run } from "./run";

/** What a live worker waits for a person to answer. */
export const questionSchema = z.object({
  node: z.string(),
  text: z.string(),
  /** The files that it names and could be granted. */
  files: z.array(repoPathSchema),
  /** When the worker gives up. */
  until: z.number().optional(),
});
export type Question = z.infer<typeof questionSchema>;

export function liveQuestions(run: Run): Question[] {
  if (run.stopRequested) return [];
  return [...run.nodes]
    .filter(([, record]) => isAsking(record))
    .map(([node, record]) => ({
      node,
      text: questionOf(record) ?? "",
      files: grantableFiles(run, node),
      until: deadlineOf(run, record),
    }));
}

function deadlineOf({ proposal }: Run, record: NodeRun): number | undefined {
  const { since } = waitsOf(record, record.attempts.at(-1)?.number ?? 0);
  return since === null ? undefined : since + (proposal.settings.askMinutes ?? 0) * MINUTE_MS;
}

export function grantableFiles(run: Run, id: string): RepoPath[] {
  const node = locate(run, id)?.node;
  if (!node || isSubtask(node)) return [];
  return filesAskedFor(run, id).filter((file) => !grantObstacle(run, id, file));
}
