import type { Usage } from "../plan/budget";
import type { Finding } from "../plan/finding";
import { scoutFile, spentByScout, type Round, type Scout, type ScoutState } from "./record";
import { shownDraft, type ShownDraft } from "./shown";

/** What `--json` prints for a scout, and what its page shows. Keys are only ever added. */
export interface ScoutSummary extends Usage, Omit<ShownDraft, "patch"> {
  scout: string;
  state: ScoutState;
  reason: string | null;
  /** The plan, once it is where the person asked for it. */
  file: string | null;
  /** The last draft, when it is not. */
  draft: string | null;
  findings: Finding[];
  rounds: Round[];
  /** What the scout or the critic changed in its worktree. */
  discarded: string[];
  notices: string[];
  run: string | null;
}

export function summariseScout(scout: Scout): ScoutSummary {
  const { id, state, reason, rounds, notices, run } = scout;
  const { title, verdict, assessment, critic, waves } = shownDraft(scout);
  const isDraft = scout.file === scoutFile(id, "draft.yaml");
  const judged = rounds.findLast(
    ({ role, result }) => role === "scout" && (result === "accepted" || result === "returned"),
  );
  return {
    scout: id,
    state,
    reason,
    file: isDraft ? null : scout.file,
    draft: isDraft ? scout.file : null,
    title,
    verdict,
    assessment,
    critic,
    waves,
    findings: judged?.findings ?? [],
    rounds,
    discarded: [...new Set(rounds.flatMap(({ discarded }) => discarded))],
    notices,
    run,
    ...spentByScout(scout),
  };
}
