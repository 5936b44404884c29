import { sampleCommand, stepOf, stepsOf } from "../plan/design/authored-step";
import { CURRENT_REPO, type Command, type Plan, type PlanNode } from "../plan/plan";
import { FIELDS, type Field } from "../settings/fields";
import type { Settings } from "../settings/settings";
import { allOf } from "../text/list";
import { baseName } from "./node-names";
import { frozenValues } from "./terms";

export interface CommandLine {
  command: string;
  /** Who or what runs it. */
  purpose: string;
  remarks: string[];
}

function line(
  purpose: string,
  command: string,
  ...remarks: (string | false | undefined)[]
): CommandLine {
  return { purpose, command, remarks: remarks.flatMap((remark) => remark || []) };
}

export function checkLines({ checks }: Plan): CommandLine[] {
  return checks.map(({ command, required, fix, repo, original }) =>
    line(
      "Check",
      command,
      !required && "optional",
      fix && "rewrites files",
      repo !== CURRENT_REPO && `in ${baseName(repo)}`,
      original && `written as: ${original}`,
    ),
  );
}

function sampleRemark(settings?: Settings): string {
  const isConfined = (settings?.sandbox.level ?? "confined") === "confined";
  return `verifies the step: an agent's code runs, ${isConfined ? "sandboxed" : "without a sandbox"}, before anyone reads it`;
}

export function nodeCommands(node: PlanNode, settings?: Settings): CommandLine[] {
  const { setup, script, steps, acceptance } = node;
  const step = stepOf(node);
  const lines = (purpose: string, commands: Command[] = []): CommandLine[] =>
    commands.map(({ command }) => line(purpose, command));
  return [
    ...lines("Set-up", setup),
    ...(script
      ? [
          line(
            script.builtIn ? "Built in" : "Script",
            script.command,
            script.builtIn && "answered by Wavegate itself",
            script.author && "written by an agent",
          ),
        ]
      : []),
    ...(step ? [line("Sample", sampleCommand(step), sampleRemark(settings))] : []),
    ...lines("Step", steps),
    ...lines("Acceptance", acceptance),
  ];
}

/** What an approver should know of a plan's authored steps, if it has any. */
export function describeSamples(plan: Plan, settings?: Settings): string | null {
  const ids = stepsOf(plan).map(({ node }) => node);
  if (ids.length === 0) return null;
  const isConfined = (settings?.sandbox.level ?? "confined") === "confined";
  return `An agent writes the code of ${allOf(ids)}. Each sample runs, ${isConfined ? "sandboxed" : "without a sandbox"}, before anyone reads it. The real run comes later, and any gate before it shows the source.`;
}

/** Every command that an approval covers. */
export function commandsOf(plan: Plan, settings?: Settings): CommandLine[] {
  const fromSettings = (wanted: (field: Field) => boolean): CommandLine[] =>
    FIELDS.filter((field) => field.runs && wanted(field)).flatMap((field) =>
      (settings ? frozenValues(settings, field) : []).map((command) =>
        line(field.label, command, field.runs),
      ),
    );
  return [
    ...fromSettings(({ group }) => group === "worktrees"),
    ...(settings?.worker.command ? [line("Worker", settings.worker.command)] : []),
    ...plan.nodes.flatMap((node) =>
      nodeCommands(node, settings).map((own) => ({ ...own, remarks: [node.id, ...own.remarks] })),
    ),
    ...checkLines(plan),
    ...fromSettings(({ group }) => group !== "worktrees"),
  ];
}
