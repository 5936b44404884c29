import path from "node:path";
import * as z from "zod";
import type { Guard, Refusal } from "../guard";
import type { HookInput } from "../guard-server";
import type { Monitor } from "../monitor";

const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/s;

const commandSchema = z.object({ command: z.string() });

/** Codex's own stream leaves some calls out, so calls are taken from its hooks. */
export class CodexCalls {
  lastFailedOutput: string | undefined;

  /** The shell commands that are running, by call. */
  private readonly shells = new Map<string, string>();
  /** A patch that is sent through the shell is hooked twice, but is one call. */
  private readonly shellOfPatch = new Map<string, string>();

  constructor(
    private readonly monitor: Monitor,
    private readonly guard: Guard,
  ) {}

  async judge({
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

  finish({ tool_use_id, tool_response }: HookInput): void {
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

  /** A call that fails or is interrupted may get no second hook. */
  finishAll(): void {
    this.shells.clear();
    this.monitor.callEnded();
  }
}
