import * as z from "zod";
import { parseJson } from "../json";

const modelUsage = z.record(
  z.string(),
  z.object({
    inputTokens: z.number(),
    outputTokens: z.number(),
    cacheReadInputTokens: z.number(),
    cacheCreationInputTokens: z.number(),
  }),
);
export type ModelUsage = z.infer<typeof modelUsage>;

/** Of one response. */
const count = z.number().catch(0);
const usage = z
  .object({
    input_tokens: count,
    output_tokens: count,
    cache_read_input_tokens: count,
    cache_creation_input_tokens: count,
  })
  .transform(({ output_tokens: output, ...input }) => ({
    input: Object.values(input).reduce((sum, tokens) => sum + tokens),
    output,
  }))
  .catch({ input: 0, output: 0 });
export type ResponseTokens = z.infer<typeof usage>;

const textBlock = z.object({ type: z.literal("text"), text: z.string() });
const toolResult = z.object({
  type: z.literal("tool_result"),
  tool_use_id: z.string(),
  is_error: z.boolean().default(false),
  content: z
    .union([
      z.string(),
      only(textBlock).transform((blocks) => blocks.map(({ text }) => text).join("\n")),
    ])
    .default(""),
});

/** An array without the kinds of block that are of no use here. */
function only<T>(block: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .array(z.unknown())
    .transform((items) => items.flatMap((item) => block.safeParse(item).data ?? []));
}

const messageSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("assistant"),
    error: z.string().optional().catch(undefined),
    message: z.object({ id: z.string().catch(""), content: only(textBlock), usage }),
  }),
  z.object({
    type: z.literal("rate_limit_event"),
    rate_limit_info: z.object({ status: z.string(), resetsAt: z.number().optional() }),
  }),
  // Either the results of calls, or the echo of a message that it has taken up.
  z.object({
    type: z.literal("user"),
    uuid: z.string().catch(""),
    session_id: z.string().catch(""),
    message: z.object({ content: only(toolResult).catch([]) }),
  }),
  z.object({
    type: z.literal("control_request"),
    request_id: z.string(),
    request: z.object({
      subtype: z.literal("can_use_tool"),
      tool_name: z.string(),
      input: z.record(z.string(), z.unknown()).catch({}),
    }),
  }),
  z.object({
    type: z.literal("stream_event"),
    event: z.discriminatedUnion("type", [
      z.object({ type: z.literal("message_start"), message: z.object({ id: z.string(), usage }) }),
      z.object({ type: z.literal("message_delta"), usage }),
      z.object({ type: z.literal("message_stop") }),
    ]),
  }),
  z.discriminatedUnion("subtype", [
    z.object({ type: z.literal("system"), subtype: z.literal("init"), apiKeySource: z.string() }),
    z.object({
      type: z.literal("system"),
      subtype: z.literal("api_retry"),
      error_status: z.number().nullish(),
      error: z.string().catch("error"),
    }),
  ]),
  z.object({
    type: z.literal("control_response"),
    response: z.object({
      response: z
        .object({
          session: z.object({ total_cost_usd: z.number(), model_usage: modelUsage }),
          text: z.string(),
        })
        .partial()
        .optional()
        .catch(undefined),
    }),
  }),
  z.object({
    type: z.literal("result"),
    subtype: z.string(),
    is_error: z.boolean(),
    result: z.string().default(""),
    errors: z.array(z.string()).catch([]),
    terminal_reason: z.string().nullish(),
    api_error_status: z.number().nullish(),
    structured_output: z.unknown().optional(),
    total_cost_usd: z.number(),
    modelUsage: modelUsage.catch({}),
  }),
]);
export type ClaudeMessage = z.infer<typeof messageSchema>;
export type ClaudeResult = Extract<ClaudeMessage, { type: "result" }>;

/** `undefined` for the many messages that Wavegate has no use for. */
export function readClaudeMessage(line: string): ClaudeMessage | undefined {
  return messageSchema.safeParse(parseJson(line)).data;
}

/** Every kind of token, over every model, sub-agents included. */
export function countTokens(usage: ModelUsage): number {
  return Object.values(usage)
    .flatMap((kinds) => Object.values(kinds))
    .reduce((sum, tokens) => sum + tokens, 0);
}
