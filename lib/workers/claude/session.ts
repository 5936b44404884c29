import { randomUUID } from "node:crypto";
import path from "node:path";
import type { Writable } from "node:stream";
import * as z from "zod";
import { readLines } from "../../process/lines";
import { endOf } from "./ending";
import { claudeProgram } from "./launch";
import { readClaudeMessage, type ClaudeMessage, type ClaudeResult } from "./messages";
import type { Run } from "../backend";
import { asMessage, type Conversation } from "../conversation";
import type { Dispatch } from "../dispatch";
import { Retries } from "../faults";
import { UNGUARDED, type Guard } from "../guard";
import { hookDecision, withGuard, type HookInput } from "../guard-server";
import { findJsonObject } from "../json";
import { launch, MAX_AGENT_LINE, type ProgramExit } from "../launch";
import type { Monitor } from "../monitor";
import { answerPermission, QUESTION_TOOL } from "./questions";
import { keptInSandbox } from "./sandbox";
import { Spend } from "./spend";

/** Handing in the report is not work, so it is never counted or refused. */
const REPORT_TOOL = "StructuredOutput";
const DELEGATING_TOOLS = ["Agent", "Task"];
const EDIT_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];

const editSchema = z.union([
  z.object({ file_path: z.string() }).transform((input) => input.file_path),
  z.object({ notebook_path: z.string() }).transform((input) => input.notebook_path),
]);

const shellSchema = z.looseObject({ command: z.string() });

export const run: Run = async (dispatch, monitor, conversation, guard) => {
  const session = new ClaudeSession(dispatch, monitor, conversation, guard);
  const exit = await withGuard(
    (input) => session.answerHook(input),
    (env) => session.run(env),
  );
  return { end: endOf(session, exit, Boolean(conversation.earlier)), answer: session.answer };
};

class ClaudeSession {
  result: ClaudeResult | undefined;
  answer: unknown;
  /** Claude Code's own name for why its last request failed. */
  lastError: string | undefined;
  limitResets: number | undefined;

  private input: Writable | undefined;
  private readonly retries: Retries;
  /** Whether the transcript shows the call, for each call that the guard has seen. */
  private readonly judged = new Map<string, boolean>();
  private readonly spend: Spend;
  private readonly promptId = randomUUID();
  /** What to call for each message that was sent, once Claude Code takes it up. */
  private readonly unread = new Map<string, () => void>();

  constructor(
    private readonly dispatch: Dispatch,
    private readonly monitor: Monitor,
    private readonly conversation: Conversation,
    private readonly guard: Guard,
  ) {
    this.retries = new Retries(monitor, dispatch.stallMs);
    this.spend = new Spend(monitor, (message) => this.send(message));
  }

  async run(guardEnv: Record<string, string>): Promise<ProgramExit> {
    const { dispatch, monitor } = this;
    const { earlier } = this.conversation;
    const program = launch(dispatch, monitor, claudeProgram(dispatch, guardEnv, earlier?.id));
    this.input = program.stdin;
    this.monitor.setTotals({ calls: 0 });
    this.monitor.expectSignsOfLife();
    if (earlier) this.spend.readEarlier((isKnown) => (isKnown ? this.begin() : this.input?.end()));
    else this.begin();

    const reading = readLines(program.stdout, MAX_AGENT_LINE, (line) => {
      const message = readClaudeMessage(line);
      if (message?.type !== "control_response") this.monitor.signOfLife();
      if (message) this.receive(message);
    });
    const [exit] = await Promise.all([program.exit, reading]);
    return exit;
  }

  async answerHook({
    tool_use_id: id,
    tool_name: name,
    tool_input,
    cwd,
  }: HookInput): Promise<object> {
    this.judged.set(id, false);
    if (name === REPORT_TOOL) return hookDecision(null);
    // Nor is asking. It is left undecided here, and comes back as a request for permission.
    if (name === QUESTION_TOOL) return {};
    const edits = EDIT_TOOLS.includes(name)
      ? [path.resolve(cwd, editSchema.parse(tool_input))]
      : [];

    await this.spend.read();
    const call = { id, name, input: JSON.stringify(tool_input), edits };
    const refusal = (await this.guard.judgeCall(call))?.reason ?? null;
    this.judged.set(id, refusal === null);
    // A sub-agent is watched through its own calls: it can stall, and is not waited for at the cap.
    if (DELEGATING_TOOLS.includes(name)) this.monitor.callEnded(id);
    const shell = name === "Bash" && !refusal ? shellSchema.safeParse(tool_input).data : undefined;
    const command = shell && keptInSandbox(this.dispatch, shell.command);
    return hookDecision(refusal, command ? { ...shell, command } : undefined);
  }

  private begin(): void {
    const { conversation } = this;
    const say = (uuid: string, content: string): void =>
      this.send({ type: "user", uuid, message: { role: "user", content } });
    say(this.promptId, conversation.opening);
    conversation.whenMessaged(() => {
      if (!this.input?.writable) return;
      for (const { text, delivered } of conversation.take().map(asMessage)) {
        const id = randomUUID();
        this.unread.set(id, delivered);
        say(id, text);
      }
    });
  }

  private noteEcho(id: string, session: string): void {
    if (id === this.promptId && session) this.conversation.keepSession({ id: session });
    this.unread.get(id)?.();
    // A message that came too late for one turn begins another, which has a result of its own.
    if (this.unread.delete(id) && !this.result?.is_error) this.result = undefined;
  }

  private receive(message: ClaudeMessage): void {
    const { monitor } = this;
    this.spend.receive(message);
    switch (message.type) {
      case "assistant":
        this.retries.succeeded();
        this.lastError = message.error;
        for (const { text } of message.message.content)
          monitor.emit({ type: "text", text, stream: "stdout" });
        return;
      case "control_request":
        return void answerPermission(this.conversation, message.request, (response) =>
          this.send({
            type: "control_response",
            response: { subtype: "success", request_id: message.request_id, response },
          }),
        );
      case "user":
        this.noteEcho(message.uuid, message.session_id);
        for (const { tool_use_id: id, content: output, is_error: failed } of message.message
          .content) {
          if (this.judged.get(id)) monitor.emit({ type: "call-result", id, output, failed });
          if (!this.judged.has(id) && !failed) monitor.end(UNGUARDED);
          monitor.callEnded(id);
        }
        return;
      case "stream_event":
        return this.retries.succeeded();
      case "system":
        if (message.subtype !== "api_retry") return;
        return this.retries.failed(`${message.error_status ?? "No connection"}: ${message.error}`);
      case "rate_limit_event": {
        const { status, resetsAt } = message.rate_limit_info;
        this.limitResets = status === "rejected" ? resetsAt : undefined;
        return;
      }
      case "result":
        this.result = message;
        if (!message.is_error)
          this.answer = message.structured_output ?? findJsonObject(message.result) ?? this.answer;
        if (message.is_error || this.unread.size === 0) this.input?.end();
    }
  }

  private send(message: object): void {
    if (this.input?.writable) this.input.write(`${JSON.stringify(message)}\n`);
  }
}
