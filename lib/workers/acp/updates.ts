import type * as acp from "@agentclientprotocol/sdk/unstable";
import type { Conversation } from "../conversation";
import type { Dispatch } from "../dispatch";
import { Retries } from "../faults";
import type { Guard, ToolCall } from "../guard";
import { showJson } from "../json";
import { MAX_LINE, type Monitor } from "../monitor";
import { isGemini } from "./gemini";

const WRITING_KINDS: (acp.ToolKind | null | undefined)[] = ["edit", "delete", "move"];
const MAX_MESSAGE = 4_000_000;
/** The protocol has no word for a retry. Gemini CLI tells of one in a thought like this. */
const RETRY_THOUGHT = /^\[Retry \d+\/\d+\]/;

interface Turn {
  onHeard?: () => void;
  wasCancelled: boolean;
  /** Those that are already on the meter. */
  tokens: number;
}

/** What it may send at any time, and so no sign that it has taken up a prompt. */
const UNPROMPTED = /^(available_commands|current_mode|config_option|session_info)_update$/;

/** Turns what an ACP agent sends during a prompt into Wavegate's events and decisions. */
export class AcpUpdates {
  /** An agent that loads a session tells its whole history again. */
  isReplay = false;
  /** What the session has cost, earlier attempts included. */
  usd: number | undefined;

  /** Gemini CLI tells its context's size once for each response, which is what that one spent. */
  private readonly tellsEachResponse: boolean;
  private earlierUsd: number;
  private turn: Turn | undefined;
  private readonly told = new Set<string>();
  /** What it has said since its last call. */
  private lastMessage = "";
  private readonly retries: Retries;
  private unshown = "";
  private omitted = 0;
  /** An update carries only what changed. */
  private readonly calls = new Map<string, acp.ToolCallUpdate>();
  private readonly decided = new Map<string, "allowed" | "refused">();

  constructor(
    dispatch: Dispatch,
    private readonly monitor: Monitor,
    private readonly conversation: Conversation,
    private readonly guard: Guard,
  ) {
    this.retries = new Retries(monitor, dispatch.stallMs);
    this.tellsEachResponse = isGemini(dispatch.worker.command ?? "");
    this.usd = conversation.earlier?.usd;
    this.earlierUsd = this.usd ?? 0;
  }

  beginTurn(onHeard: () => void): void {
    this.turn = { onHeard, wasCancelled: false, tokens: 0 };
    this.lastMessage = "";
  }

  /** Whether there was a turn to cancel. */
  cancel(): boolean {
    if (!this.turn || this.turn.wasCancelled) return false;
    return (this.turn.wasCancelled = true);
  }

  endTurn(
    stopReason: string,
    tokens: number | undefined,
  ): { wasCut: boolean; lastMessage: string } {
    const { turn, lastMessage } = this;
    const wasCut = stopReason === "cancelled" && Boolean(turn?.wasCancelled);
    if (!wasCut) this.noteHeard();
    this.turn = undefined;
    this.flush();
    this.retries.succeeded();
    this.monitor.callEnded();
    if (tokens !== undefined) this.monitor.add({ tokens: tokens - (turn?.tokens ?? 0) });
    return { wasCut, lastMessage };
  }

  receive(update: acp.SessionUpdate): void {
    this.monitor.signOfLife();
    if (update.sessionUpdate === "usage_update") return this.meter(update);
    if (this.isReplay) return;
    const thought = update.sessionUpdate === "agent_thought_chunk" ? update.content : undefined;
    if (thought?.type === "text" && RETRY_THOUGHT.test(thought.text))
      return this.retries.failed(thought.text);
    this.retries.succeeded();
    if (!UNPROMPTED.test(update.sessionUpdate)) this.noteHeard();

    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        if (update.content.type === "text") this.hear(update.content.text);
        return;
      case "tool_call":
      case "tool_call_update":
        return this.follow(update);
    }
  }

  /** Only "once" is ever chosen: after "always" the agent would stop asking. */
  async answer({
    toolCall,
    options,
  }: acp.RequestPermissionRequest): Promise<acp.RequestPermissionResponse> {
    // Until it is allowed, so that an update meanwhile does not count it again.
    this.decided.set(toolCall.toolCallId, "refused");
    this.noteHeard();
    if (this.turn?.wasCancelled) return { outcome: { outcome: "cancelled" } };
    const refusal = await this.guard.judgeCall(this.merge(toolCall));
    if (refusal?.namesHolder && !this.told.has(refusal.reason)) {
      // A refusal carries no words, so these go as a message, which ends the turn.
      this.told.add(refusal.reason);
      this.conversation.notify(refusal.reason);
    }
    const allowed = refusal === null;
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

  private noteHeard(): void {
    const onHeard = this.turn?.onHeard;
    delete this.turn?.onHeard;
    onHeard?.();
  }

  private meter({ used, cost }: acp.UsageUpdate): void {
    this.retries.succeeded();
    if (this.turn && this.tellsEachResponse) {
      this.turn.tokens += used;
      this.monitor.add({ tokens: used });
    }
    if (cost?.currency !== "USD") return;
    if (this.isReplay) this.earlierUsd = cost.amount;
    // The protocol's cost is the session's, but an agent may count from its own start.
    else if (cost.amount < this.earlierUsd) this.earlierUsd = 0;
    this.usd = cost.amount;
    this.monitor.setTotals({ usd: cost.amount - this.earlierUsd });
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
