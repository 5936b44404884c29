import type { Dispatch } from "./dispatch";
import { HOW_TO_ASK } from "./turns";

/** What an agent is told about its role, beside the brief. */
export function roleInstructions({ agent }: Dispatch): string {
  if (!agent) return "";
  const skills = agent.skills.length > 0 ? `\n\nUse these skills: ${agent.skills.join(", ")}.` : "";
  return agent.prompt + skills;
}

/** The same, for an agent that has no tool through which to hand in a result. */
export function instructionsWithSchema(dispatch: Dispatch): string {
  const schema = JSON.stringify(dispatch.resultSchema);
  const asking = dispatch.askMs ? `\n\n${HOW_TO_ASK}` : "";
  return `${roleInstructions(dispatch)}\n\nYour last message must be one JSON value that fits this schema: ${schema}${asking}`.trim();
}
