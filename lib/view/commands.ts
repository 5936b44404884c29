import { sampleCommand, stepOf } from "../plan/design/authored-step";
import { CURRENT_REPO, type Command, type Plan, type PlanNode } from "../plan/plan";
import { FIELDS, type Field } from "../settings/fields";
import type { Settings } from "../settings/settings";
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

export function nodeCommands(node: PlanNode): CommandLine[] {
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
    ...(step ? [line("Sample", sampleCommand(step), "verifies the step")] : []),
    ...lines("Step", steps),
    ...lines("Acceptance", acceptance),
  ];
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
      nodeCommands(node).map((own) => ({ ...own, remarks: [node.id, ...own.remarks] })),
    ),
    ...checkLines(plan),
    ...fromSettings(({ group }) => group !== "worktrees"),
  ];
}
