import type { Addition } from "@/lib/control/add-files";
import type { Plan } from "@/lib/plan/plan";
import type { Keep } from "../setup/use-typing";
import type { Action } from "../ui/use-action";

type Done = ReturnType<Action>;

/** What a reviewer can do. The offline file passes none of these, and shows no button. */
export interface ReviewActions {
  decide?: {
    /** Names the version on screen. `approve` gets it with the reviewer's last changes applied. */
    seen: string;
    approve: (seen: string, answer?: string) => Done;
    /** Absent for a plan that has a run. Approving then starts another, and says so. */
    reject?: (seen: string) => Done;
  };
  settings?: {
    /** Tells this draft from the others. */
    name: string;
    keep: Keep;
    /** What becomes of a choice. */
    status: string;
    saveAsDefaults: Action;
  };
  addFiles?: (additions: Addition[]) => Done;
  probe?: (
    shown: Plan["toolchains"],
  ) => Promise<{ error: string } | { found: Record<string, boolean> }>;
  /** The address of the offline file. */
  offline?: string;
}
