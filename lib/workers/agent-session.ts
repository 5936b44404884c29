import * as z from "zod";
import type { Dispatch } from "./dispatch";
import { parseJson } from "./json";

const sessionSchema = z.object({
  kind: z.string(),
  id: z.string().min(1),
  /** What it has cost so far, for an agent that cannot be asked. */
  usd: z.number().optional(),
});
export type AgentSession = Omit<z.infer<typeof sessionSchema>, "kind">;

/** The form in which a session is stored. Only this file reads it. */
export function writeSession({ worker }: Dispatch, session: AgentSession): string {
  return JSON.stringify({ kind: worker.kind, ...session });
}

/** The session to continue, unless another kind of worker began it. */
export function readSession({ worker, resume }: Dispatch): AgentSession | undefined {
  const session = sessionSchema.safeParse(parseJson(resume?.session ?? "")).data;
  return session?.kind === worker.kind ? session : undefined;
}

/** The session remembers the folders of the attempt before. */
export function continuingPrompt({ resume, cwd, trees, scratchDir }: Dispatch): string {
  const others = Object.entries(trees)
    .filter(([, tree]) => tree !== cwd)
    .map(([repo, tree]) => ` The repository ${repo} is in ${tree}.`);
  return `${resume?.prompt}\n\nYou now work in ${cwd}.${others.join("")} Your scratch folder is ${scratchDir}. Use these in place of any earlier ones, and read a file again before you change it.`;
}
