import { join, split } from "shlex";
import type { Plan, PlanNode, Script } from "../plan";
import { WORKERS, type WorkerKind } from "../worker-choice";

export const STEP_STATUSES = ["missing", "stub", "authored", "verified", "stale"] as const;
export type StepStatus = (typeof STEP_STATUSES)[number];

/** The cause of a failed verification that another version of the file could put right. */
export const FAULTY_STEP = "step";

/** A script node whose file an agent writes, with all that the file must answer to. */
export interface Step extends NonNullable<Script["author"]> {
  node: string;
  runtime: string;
  script: Script;
  outputSchema: Record<string, unknown>;
}

export function stepOf(node: PlanNode & { step?: Step }): Step | undefined {
  const { id, script, outputSchema = {}, step } = node;
  if (step) return step;
  if (!script?.author) return undefined;
  return { ...script.author, node: id, runtime: script.runtime ?? "", script, outputSchema };
}

export function stepsOf({ nodes }: Pick<Plan, "nodes">): Step[] {
  return nodes.flatMap((node) => stepOf(node) ?? []);
}

/** Where in its worktree an author writes. */
export function draftPath({ path }: Step, worker?: WorkerKind): string {
  return worker && WORKERS[worker].drafts ? path.replace(/.*\//s, "wavegate-draft/") : path;
}

/** The command's shell words. An invalid plan is shown too, so a quote left open gives none. */
export function wordsOf(command: string): string[] {
  try {
    return split(command);
  } catch {
    return [];
  }
}

/** The step's own command, with the sample's arguments in place of its own. */
export function sampleCommand(step: Step): string {
  const words = wordsOf(step.script.command);
  return join([...words.slice(0, words.indexOf(step.path) + 1), ...step.sample.args]);
}

/** The arguments that make each interpreter parse a file without executing any of it. */
const PARSE_ONLY: Record<string, (path: string) => string[]> = {
  shell: (path) => ["-n", path],
  ruby: (path) => ["-c", path],
  node: (path) => ["--check", path],
  python: (path) => ["-I", "-c", `compile(open("${path}", "rb").read(), "${path}", "exec")`],
  // The parser reports errors through a variable, and would exit with 0 regardless.
  powershell: (path) => [
    ...["-NoProfile", "-NonInteractive", "-Command"],
    `$e = $null; $null = [Management.Automation.Language.Parser]::ParseFile("$PWD/${path}", [ref]$null, [ref]$e); if ($e) { [Console]::Error.WriteLine($e -join [char]10); exit 1 }`,
  ],
};

export function syntaxCommand({ script, runtime, path }: Step): string {
  return join([...wordsOf(script.command).slice(0, 1), ...(PARSE_ONLY[runtime]?.(path) ?? [])]);
}
