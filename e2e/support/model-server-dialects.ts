import { randomUUID } from "node:crypto";
import type { Action, Turn } from "./model-server";

/** Every response costs the same, with 400 of its 1,000 input tokens read from a cache. */
export const TOKENS_PER_RESPONSE = 1_100;

interface Message {
  role?: string;
  content?: string | { text?: string }[];
  parts?: { text?: string }[];
}

export interface ModelRequest {
  url?: string;
  model?: string;
  tools?: { name?: string }[];
  messages?: Message[];
  input?: Message[];
  contents?: Message[];
}

type Reply = Exclude<Turn, { status: number } | { stall: true }>;

export interface Dialect {
  userText(request: ModelRequest): string;
  offersTools(request: ModelRequest): boolean;
  stream(reply: Reply, request: ModelRequest): object[];
  error(status: number): object;
}

const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll("-", "")}`;
const textOf = (reply: Exclude<Reply, { calls: Action[] }>): string =>
  "say" in reply ? reply.say : JSON.stringify(reply.report);

function userText(messages: Message[] = []): string {
  return messages
    .filter(({ role }) => role === "user")
    .flatMap(({ content, parts }) =>
      typeof content === "string" ? content : (content ?? parts ?? []).map(({ text }) => text),
    )
    .join("\n");
}

function anthropicTool(action: Action): [string, object] {
  if ("shell" in action) return ["Bash", { command: action.shell }];
  if ("ask" in action) {
    const options = ["This", "That"].map((label) => ({ label, description: "A choice." }));
    const question = { question: action.ask, header: "Question", options, multiSelect: false };
    return ["AskUserQuestion", { questions: [question] }];
  }
  if ("read" in action) return ["Read", { file_path: action.read }];
  if ("write" in action) return ["Write", { file_path: action.write, content: action.content }];
  return [
    "Agent",
    { description: "Help", prompt: action.delegate, subagent_type: "general-purpose" },
  ];
}

const anthropic: Dialect = {
  userText: ({ messages }) => userText(messages),
  offersTools: ({ tools }) => Boolean(tools?.length),
  stream(reply, { model }) {
    const toolUse = ([name, input]: [string, object]) => ({
      start: { type: "tool_use", id: newId("toolu"), name, input: {} },
      delta: { type: "input_json_delta", partial_json: JSON.stringify(input) },
    });
    const blocks =
      "say" in reply
        ? [{ start: { type: "text", text: "" }, delta: { type: "text_delta", text: reply.say } }]
        : "report" in reply
          ? [toolUse(["StructuredOutput", reply.report])]
          : reply.calls.map(anthropicTool).map(toolUse);
    const usage = {
      input_tokens: 500,
      cache_creation_input_tokens: 100,
      cache_read_input_tokens: 400,
      output_tokens: 1,
    };
    const message = {
      id: newId("msg"),
      type: "message",
      role: "assistant",
      model,
      content: [],
      usage,
    };
    return [
      { type: "message_start", message },
      ...blocks.flatMap(({ start, delta }, index) => [
        { type: "content_block_start", index, content_block: start },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ]),
      {
        type: "message_delta",
        delta: { stop_reason: "say" in reply ? "end_turn" : "tool_use" },
        usage: { output_tokens: 100 },
      },
      { type: "message_stop" },
    ];
  },
  error(status) {
    const type = { 401: "authentication_error", 429: "rate_limit_error" }[status] ?? "api_error";
    return { type: "error", error: { type, message: "Scripted fault." } };
  },
};

/** Codex's models call tools from JavaScript, so one `exec` can hold many calls. */
function codexCall(action: Action): string {
  if ("shell" in action) return `tools.exec_command(${JSON.stringify({ cmd: action.shell })})`;
  if (!("write" in action)) throw new Error("Codex has no tool to read or to delegate.");
  const lines = action.content.trimEnd().replace(/^/gm, "+");
  const patch = `*** Begin Patch\n*** Add File: ${action.write}\n${lines}\n*** End Patch\n`;
  return `tools.apply_patch(${JSON.stringify(patch)})`;
}

const openAi: Dialect = {
  userText: ({ input }) => userText(input),
  offersTools: () => true,
  stream(reply) {
    const asking = "calls" in reply && reply.calls.find((action) => "ask" in action);
    const item = asking
      ? {
          type: "function_call",
          call_id: newId("call"),
          name: "request_user_input_async",
          arguments: JSON.stringify({ questions: [{ title: asking.ask }] }),
        }
      : "calls" in reply
        ? {
            type: "custom_tool_call",
            call_id: newId("call"),
            name: "exec",
            input: `for (const call of await Promise.allSettled([${reply.calls.map(codexCall)}])) text(call.value ?? String(call.reason));`,
          }
        : {
            type: "message",
            id: newId("msg"),
            role: "assistant",
            content: [{ type: "output_text", text: textOf(reply) }],
          };
    const id = newId("resp");
    const usage = {
      input_tokens: 1_000,
      input_tokens_details: { cached_tokens: 400 },
      output_tokens: 100,
      total_tokens: TOKENS_PER_RESPONSE,
    };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage } },
    ];
  },
  error: () => ({ error: { message: "Scripted fault." } }),
};

function geminiCall(action: Action): object {
  if ("shell" in action) return { name: "run_shell_command", args: { command: action.shell } };
  if (!("write" in action)) throw new Error("No script reads or delegates under Gemini.");
  return { name: "write_file", args: { file_path: action.write, content: action.content } };
}

const google: Dialect = {
  userText: ({ contents }) => userText(contents),
  offersTools: ({ tools }) => Boolean(tools?.length),
  stream(reply) {
    const parts =
      "calls" in reply
        ? reply.calls.map((action) => ({ functionCall: geminiCall(action) }))
        : [{ text: textOf(reply) }];
    const usageMetadata = {
      promptTokenCount: 1_000,
      cachedContentTokenCount: 400,
      candidatesTokenCount: 100,
      totalTokenCount: TOKENS_PER_RESPONSE,
    };
    return [
      { candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }], usageMetadata },
    ];
  },
  error(code) {
    const status = { 401: "UNAUTHENTICATED", 429: "RESOURCE_EXHAUSTED" }[code] ?? "INTERNAL";
    return { error: { code, status, message: "Scripted fault." } };
  },
};

export function dialectFor(url: string): Dialect | undefined {
  if (/^\/v1\/messages(\?|$)/.test(url)) return anthropic;
  if (url === "/v1/responses") return openAi;
  return url.includes(":streamGenerateContent") ? google : undefined;
}
