import type { ReactNode } from "react";
import type { ScoutTerms } from "@/lib/pages/scout-request";
import { shortCommit } from "@/lib/view/format";
import { Mono } from "../ui/mono";

export function TermsLine({ terms }: { terms: ScoutTerms }): ReactNode {
  const { command, workerLabel, model, base, branch, sandboxed } = terms;
  return (
    <div className="space-y-1 text-xs wrap-anywhere text-faint">
      <p>
        <span className="font-medium text-ink">{workerLabel}</span>
        {model && ` (${model})`} on a throwaway copy of {branch && `${branch} at `}
        <Mono>{shortCommit(base)}</Mono>,{" "}
        {sandboxed ? "in the sandbox" : "without Wavegate's sandbox"}.
      </p>
      {command && <Mono className="block whitespace-pre-wrap">{command}</Mono>}
    </div>
  );
}
