import type { Budget } from "../plan/budget";
import type { Overlay } from "../plan/design/overlay";
import { emptyDossier } from "../plan/dossier";
import type { Finding } from "../plan/finding";
import type { Plan } from "../plan/plan";
import type { ListedTask } from "../plan/task-list";

export interface ReadOptions {
  /** Ceilings that override the plan's own. */
  budget?: Partial<Budget>;
  /** The waves that a run has begun, when its plan is read again for an amendment. */
  begun?: string[][];
  /** Then too, the tasks of its list that it has worked on. A tick since does not take them away. */
  worked?: { tasks: ListedTask[]; among: ListedTask[] };
  /** The name of the current repository's folder. */
  currentRepo?: string;
  /** Where in the repository the plan is; a folder ends in `/`. */
  path?: string;
  /** The task list at a path from the repository's root. Without this, none is followed. */
  listAt?: (path: string) => Plan["taskList"];
  /** The text of a file that a bundle names, relative to the bundle. */
  sibling?: (relativePath: string) => string | undefined;
}

export interface Reading {
  format: Plan["format"] | null;
  /** Present whenever there is something to draw, errors or not. */
  plan: Plan | null;
  findings: Finding[];
  overlay?: Overlay;
}

export function emptyPlan(format: Plan["format"], name = "plan"): Plan {
  return {
    format,
    name,
    title: name,
    nodes: [],
    checks: [],
    budget: {},
    repos: [],
    authorFolders: [],
    offLimits: [],
    dossier: emptyDossier(),
    wiring: [],
    connectors: [],
    reactions: [],
    toolchains: [],
  };
}

/** Without the keys whose value is `undefined`, which would override a default when spread. */
export function stated<Values extends object>(values: Values): Values {
  return Object.fromEntries(
    Object.entries(values).filter(([, value]) => value !== undefined),
  ) as Values;
}
