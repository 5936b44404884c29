import { kindsIn } from "../plan/worker-choice";
import type { Proposal } from "../run/proposal";
import { describeRemoteTerms } from "../settings/temporal";
import type { Terms } from "../view/review";
import type { Mark } from "../view/states";
import type { Ceiling, Enforcement } from "../workers/backend";
import { BACKENDS } from "../workers/backends";
import { workerTerms } from "./worker-terms";

const CEILING_NAMES: Record<Ceiling, string> = {
  minutes: "Time",
  calls: "Tool calls",
  usd: "Dollars",
  tokens: "Tokens",
  edits: "Own files",
};

const ENFORCEMENT_MARKS: Record<Enforcement["enforced"], Mark> = {
  before: { label: "Enforced", tone: "ok", glyph: "check" },
  after: { label: "Caught after", tone: "info", glyph: "gauge" },
  "if-reported": { label: "If reported", tone: "warn", glyph: "unknown" },
  no: { label: "Not enforced", tone: "danger", glyph: "cross" },
};

const CAVEATS: Partial<Record<Enforcement["enforced"], string>> = {
  "if-reported": "Counted only if reported",
  no: "Not enforced",
};

export function termsOf({ hash, repos, settings, plan }: Proposal): Terms {
  return {
    hash,
    // A drawing may be shared, and says nothing about where this machine keeps things.
    repos: repos.map(({ dir, gitDir, ...repo }) => repo),
    settings: { ...settings, sandbox: { ...settings.sandbox, caches: [] } },
    remote: settings.temporal ? describeRemoteTerms(settings.temporal) : [],
    workers: kindsIn(plan.nodes, settings.worker).map((kind) => ({
      label: (kind === settings.worker.kind && settings.workerLabel) || BACKENDS[kind].label,
      facts: workerTerms(settings, kind),
      ceilings: (Object.keys(CEILING_NAMES) as Ceiling[]).map((ceiling) => {
        const { enforced, note } = BACKENDS[kind].ceilings[ceiling];
        // The audit catches every stray edit, whatever the back end.
        const caveat = ceiling === "edits" ? undefined : CAVEATS[enforced];
        return { name: CEILING_NAMES[ceiling], mark: ENFORCEMENT_MARKS[enforced], note, caveat };
      }),
    })),
  };
}
