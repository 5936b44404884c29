import type { Trial } from "./trials";

export interface Suspect {
  id: string;
  changed: string[];
  /** The paths that the plan gave it, written or not. */
  owned: string[];
}

export interface FailedWave {
  suspects: Suspect[];
  /** What the check printed on the merged wave. */
  output: string;
  /** Whether the tree without the wave is known to have passed this check. */
  passedBefore: boolean;
  attempt(nodes: string[]): Promise<Trial>;
  /** Whether one node's files name another's, as an import would. */
  refersTo(node: string, other: string): Promise<boolean>;
}
