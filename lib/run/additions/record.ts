import type { Heads } from "../../plan/work";
import type { Change, Conflict } from "./events";

export interface Addition {
  /** Such as `edit-1` or `update-2`. */
  name: string;
  kind: "edit" | "update";
  /** `due` is for the runner to apply, `checking` is applied, and `kept` is part of a merge. */
  state: "due" | "conflicted" | "checking" | "kept" | "dropped";
  /** Absent for an update that has not been merged yet. */
  change?: Change;
  /** The commits of base branches that it brings in. */
  bases: Heads;
  /** Those that an edit changes. */
  lockfiles?: string[];
  /** It is commits that a person made on the result branch. */
  onBranch?: boolean;
  /** Once kept, the stage whose merge it follows; `null` for the base. */
  stage?: string | null;
  conflict?: Conflict;
  /** What was made of the conflict, and by which node unless by a person. */
  resolution?: Change & { by: string | null };
  /** The node that is asked to resolve its conflict, should it have one. */
  resolver?: string;
  /** Why the last attempt at its conflict did not settle it. */
  problem?: string;
}
