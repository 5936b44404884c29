import { WORKER_KINDS } from "../plan/worker-choice";
import type { Field, SettingKey } from "./field";
import { POLICY_FIELDS } from "./policy-fields";
import { optionsSchema, type Options } from "./settings";

export { FIELD_GROUPS, type Field, type SettingKey } from "./field";

/** A new setting is one more row. */
export const FIELDS: Field[] = [
  {
    key: "worker",
    group: "worker",
    label: "Worker",
    kind: "choice",
    choices: Object.fromEntries(WORKER_KINDS.map((kind) => [kind, kind])),
  },
  { key: "command", group: "worker", label: "Command", kind: "command" },
  { key: "model", group: "worker", label: "Model", kind: "text", empty: "The worker's own" },
  {
    key: "mcp",
    group: "worker",
    label: "MCP servers",
    hint: "Whether agents get yours. Unasked, Claude Code gets none and the others do.",
    kind: "choice",
    choices: { "": "Each agent's default", on: "On", off: "Off" },
  },
  {
    key: "sandbox",
    group: "worker",
    label: "Sandbox",
    hint: "Lets workers write only their worktree.",
    kind: "choice",
    choices: { auto: "Where it works", on: "Required", off: "Off" },
  },
  {
    key: "install",
    group: "worktrees",
    label: "Install",
    hint: "Runs again only when a manifest or lockfile changes.",
    kind: "list",
    runs: "for each worktree",
  },
  {
    key: "setup",
    group: "worktrees",
    label: "Set-up",
    hint: "Runs in every worktree, after the install.",
    kind: "list",
    runs: "in each worktree",
  },
  {
    key: "copy",
    group: "worktrees",
    label: "Copied files",
    hint: "Ignored files that workers need. Never committed.",
    kind: "list",
    term: true,
  },
  {
    key: "repo",
    group: "worktrees",
    label: "Other repositories",
    hint: "For plans over several. Each line is NAME=FOLDER.",
    kind: "folders",
    empty: "Folders beside this one",
  },
  {
    key: "check",
    group: "waves",
    label: "Checks",
    hint: "They replace a plan's own.",
    kind: "list",
    empty: "The plan's own",
  },
  {
    key: "optionalCheck",
    group: "waves",
    label: "Optional checks",
    hint: "The commands of checks that run, but need not pass.",
    kind: "list",
  },
  {
    key: "fix",
    group: "waves",
    label: "Formatters",
    hint: "They rewrite a merged wave's files before its checks.",
    kind: "list",
    runs: "before each wave's checks",
  },
  {
    key: "preview",
    group: "waves",
    label: "Preview",
    hint: "A command that serves the app on $WAVEGATE_PORT, so that you can try it at a gate.",
    kind: "command",
    runs: "when you try the app",
  },
  {
    key: "notify",
    group: "waves",
    label: "Notify",
    hint: "A command that runs when the run needs you.",
    kind: "command",
    runs: "when the run needs you",
  },
  ...POLICY_FIELDS,
  ceiling("maxUsd", "Dollars", "per run", "No ceiling"),
  ceiling("maxWorkers", "Workers", "at once", "The widest wave"),
  ceiling("maxCalls", "Tool calls", "per worker", "200"),
  ceiling("maxMinutes", "Minutes", "per worker", "30"),
  ceiling("maxWaves", "Waves", "per run", "The plan's"),
  ceiling("maxTokens", "Tokens", "per run", "No ceiling"),
  ceiling("maxDispatches", "Dispatches", "per run", "No ceiling"),
];

function ceiling(key: SettingKey, label: string, scope: string, empty: string): Field {
  return { key, group: "budget", label, scope, kind: "number", empty };
}

/** What a person typed into each field. `null` takes a choice back. */
export type Typed = Partial<Record<SettingKey, string | null>>;

export function textOf(value: Options[SettingKey]): string {
  return Array.isArray(value) ? value.join("\n") : String(value ?? "");
}

function valueOf({ key, kind }: Field, text: string): unknown {
  const trimmed = text.trim();
  switch (kind) {
    case "list":
    case "folders":
      return trimmed.split("\n").flatMap((line) => line.trim() || []);
    case "choice":
      return trimmed || undefined;
    case "switch":
      return trimmed === "true";
    case "number":
      if (trimmed === "") return optionsSchema.shape[key].safeParse(null).data;
      return /^(\d+\.?\d*|\.\d+)$/.test(trimmed) ? Number(trimmed) : NaN;
    default:
      return trimmed;
  }
}

/** In `changes`, `undefined` takes a choice back. An emptied ceiling is lifted, where it can be. */
export function parseTyped(typed: Typed): { changes: Options; invalid: SettingKey[] } {
  const changes: Record<string, unknown> = {};
  const invalid: SettingKey[] = [];
  for (const field of FIELDS) {
    const text = typed[field.key];
    if (text === undefined) continue;
    const value = text === null ? undefined : valueOf(field, text);
    const pairs = field.kind === "folders" && Array.isArray(value) ? value : [];
    const valid = optionsSchema.shape[field.key].safeParse(value).success;
    if (valid && pairs.every((pair) => /^[^=]+=./.test(pair))) changes[field.key] = value;
    else invalid.push(field.key);
  }
  return { changes, invalid };
}

/** The flag of `run` that sets `key`. */
export function flagOf(key: SettingKey): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
