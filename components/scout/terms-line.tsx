import type { ReactNode } from "react";
import type { ScoutTerms } from "@/lib/pages/scout-request";
import { shortCommit } from "@/lib/view/format";
import { Mono } from "../ui/mono";

export function TermsLine({ terms }: { terms: ScoutTerms }): ReactNode {
  const { worker, workerLabel, model, base, branch, sandboxed } = terms;
  const runsCommand = worker.kind === "command" || worker.kind === "acp";
  return (
    <div className="space-y-1 text-xs wrap-anywhere text-faint">
      <p>
        <span className="font-medium text-ink">{workerLabel}</span>
        {model && ` (${model})`} on a throwaway copy of {branch && `${branch} at `}
        <Mono>{shortCommit(base)}</Mono>,{" "}
        {sandboxed ? "in the sandbox" : "without Wavegate's sandbox"}.
      </p>
      {runsCommand && <Mono className="block whitespace-pre-wrap">{worker.command}</Mono>}
    </div>
  );
}
