import path from "node:path";
import type { Writable } from "node:stream";
import * as z from "zod";
import { readLines } from "../../process/lines";
import { claudeProgram } from "./launch";
import { readClaudeMessage, type ClaudeMessage, type ClaudeResult } from "./messages";
import type { Run } from "../backend";
import { failure, type Dispatch, type WorkerEnd } from "../dispatch";
import { explainError, faultIn, Retries, usageLimit } from "../faults";
import { UNGUARDED, type Guard } from "../guard";
import { hookDecision, withGuard, type HookInput } from "../guard-server";
import { findJsonObject } from "../json";
import { launch, MAX_AGENT_LINE, type ProgramExit } from "../launch";
import type { Monitor } from "../monitor";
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
  const session = new ClaudeSession(dispatch, monitor, guard);
  const exit = await withGuard(
    (input) => session.answerHook(input),
    (env) => session.run(env),
  );
  const { result } = session;
  const said = result?.is_error === false ? findJsonObject(result.result) : undefined;
  return { end: endOf(session, exit), answer: result?.structured_output ?? said };
};

class ClaudeSession {
  result: ClaudeResult | undefined;
  /** Claude Code's own name for why its last request failed. */
  lastError: string | undefined;
  limitResets: number | undefined;

  private input: Writable | undefined;
  private readonly retries: Retries;
  /** Whether the transcript shows the call, for each call that the guard has seen. */
  private readonly judged = new Map<string, boolean>();
  private readonly spend: Spend;

  constructor(
    private readonly dispatch: Dispatch,
    private readonly monitor: Monitor,
    private readonly guard: Guard,
  ) {
    this.retries = new Retries(monitor, dispatch.stallMs);
    this.spend = new Spend(monitor, (message) => this.send(message));
  }

  async run(guardEnv: Record<string, string>): Promise<ProgramExit> {
    const program = launch(this.dispatch, this.monitor, claudeProgram(this.dispatch, guardEnv));
    this.input = program.stdin;
    this.monitor.setTotals({ calls: 0 });
    this.monitor.expectSignsOfLife();
    this.send({ type: "user", message: { role: "user", content: this.dispatch.brief } });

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
      case "user":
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
        this.input?.end();
    }
  }

  private send(message: object): void {
    if (this.input?.writable) this.input.write(`${JSON.stringify(message)}\n`);
  }
}

function endOf(session: ClaudeSession, { code, lastWords }: ProgramExit): WorkerEnd {
  const { result, lastError, limitResets } = session;
  if (!result) return explainError(`Claude Code exited with ${code}. ${lastWords}`.trim());
  if (result.subtype === "error_max_budget_usd") return { kind: "over-budget", ceiling: "usd" };
  // A failed request has the subtype "success" too.
  if (!result.is_error) return { kind: "finished" };

  const message = [result.result, ...result.errors].join(" ").trim() || result.subtype;
  if (result.terminal_reason === "api_error") {
    const fault = faultIn(`${result.api_error_status} ${lastError}`) ?? faultIn(message);
    if (fault === "rate-limit" && limitResets) return usageLimit(message, limitResets);
    return explainError(message, fault ?? "service");
  }
  return failure(result.subtype.includes("structured_output") ? "result" : "task", message);
}
