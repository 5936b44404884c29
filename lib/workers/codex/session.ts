import path from "node:path";
import * as z from "zod";
import { readLines } from "../../process/lines";
import { codexProgram } from "./launch";
import { CodexLog, findLimitReset } from "./log";
import { awaitTurnToRefresh } from "./refresh";
import type { Dispatch, WorkerEnd } from "../dispatch";
import type { Run } from "../backend";
import { explainError, Retries, usageLimit } from "../faults";
import { UNGUARDED, type Guard, type Refusal } from "../guard";
import { hookDecision, withGuard, type HookInput } from "../guard-server";
import { findJsonObject, parseJson } from "../json";
import { launch, MAX_AGENT_LINE, type ProgramExit } from "../launch";
import type { Monitor } from "../monitor";

const READ_LOG_EVERY_MS = 250;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/s;

const commandSchema = z.object({ command: z.string() });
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

export const run: Run = async (dispatch, monitor, conversation, guard) => {
  const session = new CodexSession(dispatch, monitor, guard);
  const watch = async (env: Record<string, string>): Promise<ProgramExit> => {
    const program = launch(dispatch, monitor, codexProgram(dispatch, env));
    monitor.setTotals({ calls: 0 });
    monitor.expectSignsOfLife();
    const reading = readLines(program.stdout, MAX_AGENT_LINE, (line) => session.receive(line));
    return (await Promise.all([program.exit, reading]))[0];
  };
  const endTurn = await awaitTurnToRefresh(monitor.signal);
  const timer = setInterval(() => session.readLog(), READ_LOG_EVERY_MS);
  const running = withGuard((input) => session.answerHook(input), watch);
  const { code, lastWords } = await running.finally(() => {
    clearInterval(timer);
    endTurn();
  });
  session.readLog();
  const end = session.end ?? explainError(`Codex exited with ${code}. ${lastWords}`.trim());
  return { end, answer: findJsonObject(session.lastMessage) };
};

/** Codex's own stream leaves some calls out, so calls are taken from its hooks. */
class CodexSession {
  end: WorkerEnd | undefined;
  lastMessage = "";

  private readonly retries: Retries;
  private log: CodexLog | undefined;
  private thread: string | undefined;
  private readonly startedAt = new Date();
  private guarded = false;
  private lastFailedOutput: string | undefined;
  /** The shell commands that are running, by call. */
  private readonly shells = new Map<string, string>();
  /** A patch that is sent through the shell is hooked twice, but is one call. */
  private readonly shellOfPatch = new Map<string, string>();

  constructor(
    dispatch: Dispatch,
    private readonly monitor: Monitor,
    private readonly guard: Guard,
  ) {
    this.retries = new Retries(monitor, dispatch.stallMs);
  }

  async answerHook(input: HookInput): Promise<object> {
    this.guarded = true;
    if (input.transcript_path) this.log ??= new CodexLog(input.transcript_path);
    this.readLog();
    if (input.hook_event_name === "PostToolUse") {
      this.finishCall(input);
      return {};
    }
    const refusal = await this.judge(input);
    return refusal === null ? {} : hookDecision(refusal.reason);
  }

  readLog(): void {
    for (const entry of this.log?.readNew() ?? []) {
      this.monitor.signOfLife();
      if (entry === "calls-returned") {
        // A call that fails may get no second hook.
        this.shells.clear();
        this.monitor.callEnded();
      } else if (entry !== "other") this.countTokens(entry.tokens);
    }
  }

  receive(line: string): void {
    this.monitor.signOfLife();
    const event = eventSchema.safeParse(parseJson(line)).data;
    switch (event?.type) {
      case "thread.started":
        this.thread = event.thread_id;
        return;
      case "item.completed": {
        const { type, text, status, aggregated_output } = event.item;
        if (type !== "error") this.retries.succeeded();
        if (type === "agent_message") this.lastMessage = text;
        if (text) this.monitor.emit({ type: "text", text, stream: "stdout" });
        if (status === "failed") this.lastFailedOutput = aggregated_output;
        if (["command_execution", "file_change"].includes(type) && !this.guarded)
          this.monitor.end(UNGUARDED);
        return;
      }
      case "error":
        return this.retries.failed(event.message);
      case "turn.failed": {
        const { message } = event.error;
        const end = explainError(message);
        const reset =
          end.cause === "rate-limit" && this.thread && findLimitReset(this.thread, this.startedAt);
        this.end = reset ? usageLimit(message, reset) : end;
        return;
      }
      case "turn.completed":
        this.end = { kind: "finished" };
        // Its input count includes the cached tokens.
        return this.countTokens(event.usage.input_tokens + event.usage.output_tokens);
    }
  }

  private async judge({
    tool_use_id: id,
    tool_name: name,
    tool_input,
    cwd,
  }: HookInput): Promise<Refusal | null> {
    const command = commandSchema.safeParse(tool_input).data?.command;
    const call = { id, name, input: command ?? JSON.stringify(tool_input), edits: [] };
    if (name !== "apply_patch") {
      const refusal = await this.guard.judgeCall(call);
      if (refusal === null) this.shells.set(id, call.input);
      return refusal;
    }

    const patch = commandSchema.parse(tool_input).command;
    const edits = patch
      .split("\n")
      .flatMap((line) => PATCHED_FILE.exec(line.trim())?.[1] ?? [])
      .map((file) => path.resolve(cwd, file.trim()));
    const [shell] = [...this.shells].find(([, script]) => script.includes(patch)) ?? [];
    if (!shell) return this.guard.judgeCall({ ...call, edits });
    this.shells.delete(shell);
    this.shellOfPatch.set(id, shell);
    return this.guard.judgeEdits({ ...call, edits });
  }

  private finishCall({ tool_use_id, tool_response }: HookInput): void {
    const id = this.shellOfPatch.get(tool_use_id) ?? tool_use_id;
    const output =
      typeof tool_response === "string" ? tool_response : JSON.stringify(tool_response ?? "");
    // The hook is not told the exit status, and the stream, which is, uses other ids.
    this.monitor.emit({
      type: "call-result",
      id,
      output,
      failed: output === this.lastFailedOutput,
    });
    this.lastFailedOutput = undefined;
    this.shells.delete(id);
    this.monitor.callEnded(id);
  }

  private countTokens(tokens: number): void {
    if (tokens <= (this.monitor.usage.tokens ?? 0)) return;
    this.retries.succeeded();
    this.monitor.setTotals({ tokens });
  }
}
