// One short, sound session of each kind of worker.

const REPORT = { status: "complete", notes: "Done.", tests_added: ["a"] };
const MODEL_USAGE = {
  opus: { inputTokens: 9, outputTokens: 3, cacheReadInputTokens: 2, cacheCreationInputTokens: 1 },
};
const hook = (id, name, input, more) => ({
  ...{ hook_event_name: "PreToolUse", tool_use_id: id, tool_name: name, tool_input: input },
  cwd: ".",
  ...more,
});
const PATCH = "*** Begin Patch\n*** Add File: owned/a\n+new\n*** End Patch";
const notify = (update) => ({
  jsonrpc: "2.0",
  method: "session/update",
  params: { sessionId: "s", update },
});
const TOOL_CALL = { toolCallId: "1", title: "Edit", kind: "edit", rawInput: { text: "new" } };

/** Each step says where its message goes: standard output, the guard, or one of two files. */
export const SESSIONS = {
  command: [
    ["out", { type: "call", name: "format", input: { file: "a" } }],
    ["out", { type: "usage", usd: 0.1, tokens: 900 }],
    ["out", { type: "usage", usd: 0.2, tokens: 100 }],
    ["out", ["plain", "output"]],
    ["result", REPORT],
  ],
  claude: [
    ["out", { type: "system", subtype: "api_retry", error_status: 529, error: "overloaded" }],
    ["out", { type: "assistant", message: { content: [{ type: "text", text: "Hello." }] } }],
    ["out", { type: "stream_event", event: { type: "message_stop" } }],
    [
      "out",
      {
        type: "control_response",
        response: { response: { session: { total_cost_usd: 0.1, model_usage: MODEL_USAGE } } },
      },
    ],
    ["hook", hook("1", "Write", { file_path: "owned/a", content: "new" })],
    [
      "out",
      {
        type: "user",
        message: { content: [{ type: "tool_result", tool_use_id: "1", content: "Written." }] },
      },
    ],
    [
      "out",
      {
        ...{ type: "result", subtype: "success", is_error: false, result: "Done." },
        ...{ structured_output: REPORT, total_cost_usd: 0.2, modelUsage: MODEL_USAGE },
      },
    ],
  ],
  codex: [
    ["out", { type: "error", message: "Reconnecting: 503" }],
    ["log", { payload: { info: { total_token_usage: { total_tokens: 10 } } } }],
    ["hook", hook("1", "Bash", { command: "ls" })],
    ["hook", hook("1", "Bash", {}, { hook_event_name: "PostToolUse", tool_response: ["a"] })],
    ["log", { payload: { type: "function_call_output" } }],
    ["hook", hook("2", "apply_patch", { command: PATCH }, { transcript_path: "<log>" })],
    ["out", { type: "item.completed", item: { type: "file_change", status: "completed" } }],
    [
      "out",
      { type: "item.completed", item: { type: "agent_message", text: JSON.stringify(REPORT) } },
    ],
    ["out", { type: "turn.completed", usage: { input_tokens: 20, output_tokens: 5 } }],
  ],
  acp: [
    ["out", { jsonrpc: "2.0", id: 0, result: { protocolVersion: 1 } }],
    ["out", { jsonrpc: "2.0", id: 1, result: { sessionId: "s", configOptions: [] } }],
    [
      "out",
      {
        ...{ jsonrpc: "2.0", id: "ask", method: "session/request_permission" },
        params: {
          sessionId: "s",
          toolCall: { ...TOOL_CALL, locations: [{ path: "owned/a" }] },
          options: [{ optionId: "yes", name: "Yes", kind: "allow_once" }],
        },
      },
    ],
    [
      "out",
      notify({
        sessionUpdate: "tool_call_update",
        toolCallId: "1",
        status: "completed",
        rawOutput: 1,
      }),
    ],
    [
      "out",
      notify({ sessionUpdate: "tool_call", ...TOOL_CALL, toolCallId: "2", status: "failed" }),
    ],
    ...[0.1, 0.2].map((amount) => [
      "out",
      notify({
        sessionUpdate: "usage_update",
        used: 1,
        size: 9,
        cost: { amount, currency: "USD" },
      }),
    ]),
    [
      "out",
      notify({
        sessionUpdate: "agent_message_chunk",
        content: { type: "text", text: JSON.stringify(REPORT) },
      }),
    ],
    [
      "out",
      {
        ...{ jsonrpc: "2.0", id: 2 },
        result: {
          stopReason: "end_turn",
          usage: { totalTokens: 25, inputTokens: 20, outputTokens: 5 },
        },
      },
    ],
  ],
};
