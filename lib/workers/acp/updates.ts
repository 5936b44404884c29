import type * as acp from "@agentclientprotocol/sdk/unstable";
import type { Dispatch } from "../dispatch";
import { Retries } from "../faults";
import type { Guard, ToolCall } from "../guard";
import { showJson } from "../json";
import { MAX_LINE, type Monitor } from "../monitor";

const WRITING_KINDS: (acp.ToolKind | null | undefined)[] = ["edit", "delete", "move"];
const MAX_MESSAGE = 4_000_000;
/** The protocol has no word for a retry. Gemini CLI tells of one in a thought like this. */
const RETRY_THOUGHT = /^\[Retry \d+\/\d+\]/;

/** Turns what an ACP agent sends during a prompt into Wavegate's events and decisions. */
export class AcpUpdates {
  /** What it has said since its last call. */
  lastMessage = "";

  private readonly retries: Retries;
  private unshown = "";
  private omitted = 0;
  /** An update carries only what changed. */
  private readonly calls = new Map<string, acp.ToolCallUpdate>();
  private readonly decided = new Map<string, "allowed" | "refused">();

  constructor(
    dispatch: Dispatch,
    private readonly monitor: Monitor,
    private readonly guard: Guard,
  ) {
    this.retries = new Retries(monitor, dispatch.stallMs);
  }

  receive(update: acp.SessionUpdate): void {
    this.monitor.signOfLife();
    const thought = update.sessionUpdate === "agent_thought_chunk" ? update.content : undefined;
    if (thought?.type === "text" && RETRY_THOUGHT.test(thought.text))
      return this.retries.failed(thought.text);
    this.retries.succeeded();

    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        if (update.content.type === "text") this.hear(update.content.text);
        return;
      case "tool_call":
      case "tool_call_update":
        return this.follow(update);
      case "usage_update":
        if (update.cost?.currency === "USD") this.monitor.setTotals({ usd: update.cost.amount });
    }
  }

  /** Only "once" is ever chosen: after "always" the agent would stop asking. */
  async answer({
    toolCall,
    options,
  }: acp.RequestPermissionRequest): Promise<acp.RequestPermissionResponse> {
    // Until it is allowed, so that an update meanwhile does not count it again.
    this.decided.set(toolCall.toolCallId, "refused");
    const allowed = (await this.guard.judgeCall(this.merge(toolCall))) === null;
    this.decided.set(toolCall.toolCallId, allowed ? "allowed" : "refused");
    const option = options.find(({ kind }) => kind === (allowed ? "allow_once" : "reject_once"));
    return {
      outcome: option
        ? { outcome: "selected", optionId: option.optionId }
        : { outcome: "cancelled" },
    };
  }

  /** Shows what is left of an unfinished line. */
  flush(): void {
    this.show(this.unshown.length);
  }

  /** Text is shown by whole lines, since a secret that is split in two would escape the mask. */
  private hear(text: string): void {
    this.lastMessage = (this.lastMessage + text).slice(-MAX_MESSAGE);
    this.unshown += text;
    if (text.includes("\n")) this.show(this.unshown.lastIndexOf("\n") + 1);
    this.omitted += Math.max(0, this.unshown.length - MAX_LINE);
    this.unshown = this.unshown.slice(0, MAX_LINE);
  }

  private show(length: number): void {
    const text = this.unshown.slice(0, length).trimEnd();
    this.unshown = this.unshown.slice(length);
    if (text) this.monitor.emit({ type: "text", text, stream: "stdout" }, this.omitted);
    this.omitted = 0;
  }

  private follow(update: acp.ToolCallUpdate): void {
    const call = this.merge(update);
    const { status } = update;
    if (!status || status === "pending") return;

    if (!this.decided.has(call.id)) {
      // It did not ask, so the call can only be counted.
      this.decided.set(call.id, "allowed");
      this.monitor.callStarted(call.id);
      this.guard.announce(call);
      this.monitor.add({ calls: 1 });
    }
    if (status === "in_progress") return;
    if (this.decided.get(call.id) === "allowed") {
      this.monitor.emit({
        type: "call-result",
        id: call.id,
        output: outputOf(update),
        failed: status === "failed",
      });
    }
    this.calls.delete(call.id);
    this.monitor.callEnded(call.id);
  }

  private merge(update: acp.ToolCallUpdate): ToolCall {
    this.flush();
    this.lastMessage = "";
    const id = update.toolCallId;
    const changes = Object.entries(update).filter(
      ([, value]) => value !== null && value !== undefined,
    );
    const call: acp.ToolCallUpdate = {
      toolCallId: id,
      ...this.calls.get(id),
      ...Object.fromEntries(changes),
    };
    this.calls.set(id, call);

    const written = [
      ...(WRITING_KINDS.includes(call.kind) ? (call.locations ?? []) : []),
      ...(call.content ?? []).filter((item) => item.type === "diff"),
    ];
    return {
      id,
      name: call.name ?? call.kind ?? "other",
      input: showJson(call.rawInput) || (call.title ?? ""),
      edits: [...new Set(written.map(({ path }) => path))],
    };
  }
}

function outputOf({ content, rawOutput }: acp.ToolCallUpdate): string {
  const texts = (content ?? []).flatMap((item) =>
    item.type === "content" && item.content.type === "text" ? item.content.text : [],
  );
  return texts.join("\n") || showJson(rawOutput);
}
