import type { Budget } from "@/lib/plan/budget";
import type { RepoPath } from "@/lib/plan/outcome";
import type { Plan } from "@/lib/plan/plan";
import type { Offer } from "@/lib/view/review";
import type { Action } from "../ui/use-action";

type Done = ReturnType<Action>;

/** What a reviewer can do. The offline file passes none of these, and shows no button. */
export interface ReviewActions {
  decide?: { approve: (budget: Partial<Budget>) => Done; reject: () => Done };
  addFile?: (node: string, file: RepoPath) => Done;
  accept?: (offer: Offer) => Done;
  probe?: (
    shown: Plan["toolchains"],
  ) => Promise<{ error: string } | { found: Record<string, boolean> }>;
}
