/** One phase of a compiled workflow. */
export interface Phase {
  id: string;
  kind: string;
  pattern: string;
  agentType: string;
  modelTier: string;
  fanOut: number;
  writes: string;
  command?: string;
  deps: string[];
}

export interface Workflow {
  runId: string;
  totalDispatches: number | null;
  errors: string[];
  phases: Phase[];
}

/** What a file records beside its plan, to be drawn over it. A run never reads this. */
export interface Overlay {
  /** By node id. A node without an entry has no recorded status. */
  statuses: Record<string, string>;
  /** Whether each toolchain is installed; `null` when nobody probed them. */
  toolchains: Record<string, boolean> | null;
  workflow?: Workflow;
}
