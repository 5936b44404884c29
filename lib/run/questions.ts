import * as z from "zod";
import { isSubtask } from "../plan/design/subtasks";
import { repoPathSchema, type RepoPath } from "../plan/outcome";
import { filesAskedFor } from "./asked-files";
import { isAsking, questionOf } from "./conversation";
import { grantObstacle } from "./decisions";
import { locate, type Run } from "./run";

/** What a live worker waits for a person to answer. */
export const questionSchema = z.object({
  node: z.string(),
  text: z.string(),
  /** The files that it names and could be granted. */
  files: z.array(repoPathSchema),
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
    }));
}

export function grantableFiles(run: Run, id: string): RepoPath[] {
  const node = locate(run, id)?.node;
  if (!node || isSubtask(node)) return [];
  return filesAskedFor(run, id).filter((file) => !grantObstacle(run, id, file));
}
