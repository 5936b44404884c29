import type { WorkerKind } from "../plan/worker-choice";
import type { SettingKey } from "../settings/fields";

export { FIELD_GROUPS, FIELDS, flagOf, parseTyped } from "../settings/fields";
export { MODE_WORDS } from "../settings/policy-fields";
export type { Field, SettingKey, Typed } from "../settings/fields";

export interface WorkerOption {
  kind: WorkerKind;
  label: string;
  /** It runs the command that the person gives, so nothing need be installed. */
  takesCommand: boolean;
  installed: boolean;
  /** Of such a command, where not just any program will do. */
  example?: string;
}

/** As typed. `worker` is a kind, or empty while there is none. */
export type TypedWorker = Record<"worker" | "command" | "model", string>;

/** What one field shows. */
export interface FieldState {
  text: string;
  /** Where the text comes from, unless it is a default. */
  origin?: string;
  /** The person chose it, and can take that back. */
  chosen?: boolean;
  /** It was detected, and is in force unless the person changes it. */
  filledIn?: boolean;
  /** Something that ranks above a choice has set it. */
  locked?: boolean;
  /** What the repository's manifests suggest. It does nothing until it is taken. */
  detected?: string;
  /** In place of the field's own. */
  hint?: string;
  empty?: string;
}

/** The form of a review, or of the Settings page. A field that is absent is not shown. */
export interface Setup {
  fields: Partial<Record<SettingKey, FieldState>>;
  workers: WorkerOption[];
  /** The plan's other repositories, each with the folder that is tried unless one is given. */
  repos?: { name: string; sibling: string }[];
  /** A node of the plan runs the command, whichever worker the others use. */
  needsCommand?: boolean;
  /** The field that must change before the plan can run. */
  needs?: SettingKey;
  /** The amendment leaves the plan's text alone, so the form is what there is to read. */
  isAllThatChanges?: boolean;
  /** The repository has no config yet, so a mode is recommended. */
  isFirst?: boolean;
  /** How many settings differ from the config. */
  unsaved: number;
}

/** A change of settings that left the waves alone: who saw `from` has now seen `to`. */
export interface Step {
  from: string;
  to: string;
}

/** The commands that nobody chose, which an approval would run. */
export function filledIn({ fields }: Setup): { key: SettingKey; command: string }[] {
  return Object.entries(fields).flatMap(([key, { filledIn, text }]) =>
    filledIn ? text.split("\n").map((command) => ({ key: key as SettingKey, command })) : [],
  );
}

export function fieldId(key: SettingKey): string {
  return `setting-${key}`;
}
