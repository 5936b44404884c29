import type { AttemptEnd } from "../plan/outcome";
import { CURRENT_REPO, type Command } from "../plan/plan";
import { failedRequired, type CommandResult } from "../plan/work";
import type { WorkerHooks } from "../workers/dispatch";
import type { CommandOptions, Workspace } from "./workspace";

export const FINISHED: AttemptEnd = { kind: "finished" };
export const STOPPED: AttemptEnd = { kind: "stopped" };

export function failed(cause: string, message: string): AttemptEnd {
  return { kind: "failed", cause, message };
}

/** Runs a node's own commands, and tells of each in its transcript. */
export class Commands {
  /** The run's set-up comes first. */
  readonly results: CommandResult[];

  constructor(
    private readonly workspace: Workspace,
    private readonly hooks: WorkerHooks,
  ) {
    this.results = [...workspace.setup];
    for (const result of failedRequired(workspace.setup)) {
      this.tellStart(result.id, result.command);
      this.tellEnd(result);
    }
  }

  private tellStart(id: string, command: string): void {
    const text = `Running the ${id}: ${this.workspace.mask(command)}`;
    this.hooks.onEvent({ type: "notice", kind: "info", text });
  }

  private tellEnd({ tail, exit }: CommandResult): void {
    const { onEvent } = this.hooks;
    if (tail) onEvent({ type: "text", stream: "stdout", text: tail.trimEnd() });
    onEvent({ type: "notice", kind: "info", text: `It exited with ${exit}.` });
  }

  get stopped(): boolean {
    return this.hooks.signal.aborted;
  }

  async run(id: string, step: Command, options?: CommandOptions): Promise<CommandResult> {
    this.tellStart(id, step.command);
    const check = { ...step, id, repo: CURRENT_REPO, required: true };
    const result = await this.workspace.run(check, options);
    this.tellEnd(result);
    this.results.push(result);
    return result;
  }

  /** Stops at the first that fails. `at` is its place among `steps`. */
  async runAll(
    id: string,
    cause: string,
    steps: Command[] = [],
  ): Promise<{ end: AttemptEnd; at: number | null }> {
    for (const [at, step] of steps.entries()) {
      const { exit } = await this.run(id, step);
      if (exit === 0) continue;
      const message = `The ${id} "${step.command}" exited with ${exit}.`;
      return { end: this.stopped ? STOPPED : failed(cause, message), at };
    }
    return { end: FINISHED, at: null };
  }
}
