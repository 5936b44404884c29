import * as z from "zod";
import { withChoices } from "../conversation";
import { parseJson } from "../json";

const eventSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("item.completed"),
    item: z.object({
      type: z.string(),
      text: z.string().default(""),
      status: z.string().optional(),
      aggregated_output: z.string().optional(),
    }),
  }),
  z.object({ type: z.literal("thread.started"), thread_id: z.string() }),
  z.object({ type: z.literal("error"), message: z.string() }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
  z.object({
    type: z.literal("turn.completed"),
    usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }),
  }),
]);

/** `undefined` for the events that Wavegate has no use for. */
export function readCodexEvent(line: string): z.infer<typeof eventSchema> | undefined {
  return eventSchema.safeParse(parseJson(line)).data;
}

const questionsSchema = z.object({
  questions: z
    .array(z.object({ title: z.string(), options: z.array(z.string()).catch([]) }))
    .min(1),
});

/** What a call asks the user, if it is to the tool for that. */
export function questionIn(tool: string, input: unknown): string | undefined {
  if (tool !== "request_user_input_async") return undefined;
  const questions = questionsSchema.safeParse(input).data?.questions;
  return questions?.map(({ title, options }) => withChoices(title, options)).join("\n\n");
}
