import { readLines } from "../../process/lines";
import type { Run } from "../backend";
import { NOBODY_TO_ASK, type Conversation, type Delivery } from "../conversation";
import type { Dispatch, WorkerEnd } from "../dispatch";
import { explainError, Retries, SESSION_LOST, usageLimit } from "../faults";
import { UNGUARDED } from "../guard";
import { hookDecision, withGuard, type HookInput } from "../guard-server";
import { launch, MAX_AGENT_LINE } from "../launch";
import type { Monitor } from "../monitor";
import { takeTurns, type TurnEnd } from "../turns";
import { CodexCalls } from "./calls";
import { questionIn, readCodexEvent } from "./events";
import { codexProgram } from "./launch";
import { CodexLog, findLog } from "./log";
import { awaitTurnToRefresh } from "./refresh";

const READ_LOG_EVERY_MS = 250;

/** `codex exec` takes one prompt, so each turn is a start of its own on the same thread. */
export const run: Run = async (dispatch, monitor, conversation, guard) => {
  const session = new CodexSession(dispatch, monitor, conversation, new CodexCalls(monitor, guard));
  const { earlier } = conversation;
  if (earlier && !session.continueThread(earlier.id)) return { end: SESSION_LOST };
  return withGuard(
    (input) => session.answerHook(input),
    (env) => takeTurns(conversation, monitor, (prompt) => session.takeTurn(prompt, env)),
  );
};

interface Turn extends Partial<TurnEnd> {
  prompt: Delivery;
  interrupt: AbortController;
  /** Whether the thread holds the prompt. */
  isHeard?: boolean;
}

class CodexSession {
  private readonly retries: Retries;
  private turn: Turn | undefined;
  private log: CodexLog | undefined;
  private thread: string | undefined;
  /** A thread's totals include what earlier attempts spent. */
  private earlierTokens = 0;
  private guarded = false;

  constructor(
    private readonly dispatch: Dispatch,
    private readonly monitor: Monitor,
    private readonly conversation: Conversation,
    private readonly calls: CodexCalls,
  ) {
    this.retries = new Retries(monitor, dispatch.stallMs);
  }

  continueThread(thread: string): boolean {
    this.thread = thread;
    this.earlierTokens = this.openLog()?.skipToEnd() ?? 0;
    return this.log !== undefined;
  }

  async takeTurn(prompt: Delivery, guardEnv: Record<string, string>): Promise<TurnEnd> {
    const { dispatch, monitor, thread } = this;
    const start = codexProgram(dispatch, guardEnv, { prompt: prompt.text, thread });
    const endRefresh = await awaitTurnToRefresh(monitor.signal);
    const turn: Turn = (this.turn = { prompt, interrupt: new AbortController() });
    const program = launch(dispatch, monitor, { ...start, interrupt: turn.interrupt.signal });
    monitor.setTotals({ calls: 0 });
    monitor.expectSignsOfLife();
    const timer = setInterval(() => this.follow(turn), READ_LOG_EVERY_MS);
    const [{ code, lastWords }] = await Promise.all([
      program.exit,
      readLines(program.stdout, MAX_AGENT_LINE, (line) => this.receive(turn, line)),
    ]).finally(() => {
      clearInterval(timer);
      endRefresh();
    });
    this.openLog();
    this.readLog();
    this.calls.finishAll();
    // Failures before an interruption must not end it while it waits for a person.
    this.retries.succeeded();

    const { lastMessage = "", question } = turn;
    const wasCut = turn.interrupt.signal.aborted;
    const exited = explainError(`Codex exited with ${code}. ${lastWords}`.trim());
    return { end: turn.end ?? (wasCut ? "interrupted" : exited), lastMessage, question };
  }

  async answerHook(input: HookInput): Promise<object> {
    this.guarded = true;
    if (input.transcript_path) this.log ??= new CodexLog(input.transcript_path);
    this.readLog();
    this.noteHeard();
    if (input.hook_event_name === "PostToolUse") {
      this.calls.finish(input);
      return {};
    }

    const question = questionIn(input.tool_name, input.tool_input);
    if (question !== undefined && this.turn && this.dispatch.askMs) {
      // The tool would let it work on without the answer, so the turn ends inside this hook.
      this.turn.question ??= question;
      this.turn.interrupt.abort();
      return new Promise(() => undefined);
    }
    const refusal = (await this.calls.judge(input))?.reason ?? (question && NOBODY_TO_ASK);
    return refusal ? hookDecision(refusal) : {};
  }

  private follow(turn: Turn): void {
    const { hasMessages } = this.conversation;
    if (hasMessages) this.openLog();
    this.readLog();
    // Any sooner, and there may be no thread to continue.
    if (hasMessages && turn.isHeard && !turn.end) turn.interrupt.abort();
  }

  private openLog(): CodexLog | undefined {
    const file = !this.log && this.thread && findLog(this.thread);
    if (file) this.log = new CodexLog(file);
    return this.log;
  }

  private readLog(): void {
    for (const entry of this.log?.readNew() ?? []) {
      this.monitor.signOfLife();
      if (entry === "calls-returned") this.calls.finishAll();
      else if (entry === "prompted") this.noteHeard();
      else if (entry !== "other") this.countTokens(entry.tokens);
    }
  }

  private noteHeard(): void {
    const { turn, thread } = this;
    if (!turn || turn.isHeard || !thread) return;
    turn.isHeard = true;
    this.conversation.keepSession({ id: thread });
    turn.prompt.delivered();
  }

  private receive(turn: Turn, line: string): void {
    this.monitor.signOfLife();
    const event = readCodexEvent(line);
    switch (event?.type) {
      case "thread.started":
        this.thread = event.thread_id;
        return;
      case "item.completed": {
        const { type, text, status, aggregated_output } = event.item;
        if (type !== "error") {
          this.retries.succeeded();
          this.noteHeard();
        }
        if (type === "agent_message") turn.lastMessage = text;
        if (text) this.monitor.emit({ type: "text", text, stream: "stdout" });
        if (status === "failed") this.calls.lastFailedOutput = aggregated_output;
        if (["command_execution", "file_change"].includes(type) && !this.guarded)
          this.monitor.end(UNGUARDED);
        return;
      }
      case "error":
        return this.retries.failed(event.message);
      case "turn.failed":
        turn.end = this.explain(event.error.message);
        return;
      case "turn.completed":
        turn.end = { kind: "finished" };
        // Its input count includes the cached tokens.
        return this.countTokens(event.usage.input_tokens + event.usage.output_tokens);
    }
  }

  private explain(message: string): WorkerEnd {
    const end = explainError(message);
    const log = this.openLog();
    this.readLog();
    return end.cause === "rate-limit" && log?.limitResets
      ? usageLimit(message, log.limitResets)
      : end;
  }

  private countTokens(total: number): void {
    const tokens = total - this.earlierTokens;
    if (tokens <= (this.monitor.usage.tokens ?? 0)) return;
    this.retries.succeeded();
    this.monitor.setTotals({ tokens });
  }
}
