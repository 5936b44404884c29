import type { Options } from "./settings";

export type SettingKey = keyof Options;

export const FIELD_GROUPS = {
  worker: { title: "Worker", about: "Who does the work, and what it may touch." },
  worktrees: { title: "Worktrees", about: "Each worker starts from a clean copy of the base." },
  waves: { title: "After each wave", about: "Only what has passed its checks can land." },
  policies: { title: "Policies", about: "What is settled without you. Landing never is." },
  budget: { title: "Budget", about: "Going past a ceiling stops the run." },
} as const;

/** One setting, as the review's form, the Settings page and an approval's terms show it. */
export interface Field {
  key: SettingKey;
  group: keyof typeof FIELD_GROUPS;
  label: string;
  /** Completes the label, as in "Dollars per run". */
  scope?: string;
  hint?: string;
  /** A `list` has one entry on each line; a `command` may have several lines. */
  kind: "text" | "command" | "list" | "number" | "choice" | "switch" | "folders";
  /** For a `choice`: each value with its name, the default first. */
  choices?: Record<string, string>;
  /** What holds while it is empty. */
  empty?: string;
  /** Lists `settings[key]` among an approval's terms, whenever it is set. */
  term?: true;
  /** Lists `settings[key]` among an approval's commands, with when they run. */
  runs?: string;
}
