import * as z from "zod";
import { withChoices, type Conversation } from "../conversation";

export const QUESTION_TOOL = "AskUserQuestion";

const option = z
  .object({ label: z.string(), description: z.string().optional() })
  .transform(({ label, description }) => (description ? `${label}: ${description}` : label));
const inputSchema = z.object({
  questions: z.array(z.object({ question: z.string(), options: z.array(option).catch([]) })).min(1),
});

const deny = (message: string): object => ({ behavior: "deny", message });

/**
 * Claude Code asks its questions as requests for permission. Every other such request is for
 * something that the guard's answer did not permit, and is refused as it would be unasked.
 */
export async function answerPermission(
  conversation: Conversation,
  request: { tool_name: string; input: Record<string, unknown> },
  respond: (decision: object) => void,
): Promise<void> {
  const asked = request.tool_name === QUESTION_TOOL && inputSchema.safeParse(request.input).data;
  if (!asked) return respond(deny("This needs a permission that nobody can give during this run."));

  const { questions } = asked;
  const text = questions.map(({ question, options }) => withChoices(question, options));
  const answer = await conversation.ask(text.join("\n\n"));
  if (!answer) return respond(deny("This attempt is ending. Make no more calls."));
  const answers = Object.fromEntries(
    questions.map(({ question }, index) => [
      question,
      index === 0 ? answer.text : "See the first answer, which is to all of these.",
    ]),
  );
  respond({ behavior: "allow", updatedInput: { ...request.input, answers } });
  answer.delivered();
}
