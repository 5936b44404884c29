import type { ReactNode } from "react";
import type { Candidate } from "@/lib/control/edit-amendment";
import { READS_WHAT_CHANGES } from "@/lib/view/amendment";
import { Card } from "../ui/card";
import { Section } from "../ui/section";

interface AffectedProps {
  candidates: Candidate[];
  /** Where the person has overruled what Wavegate proposes. */
  choices: Record<string, boolean>;
  onChoose(choices: Record<string, boolean>): void;
}

export function Affected({ candidates, choices, onChoose }: AffectedProps): ReactNode {
  const chosen = new Map(Object.entries(choices));
  const picked = candidates
    .filter(({ node, reason }) => chosen.get(node) ?? reason !== null)
    .map(({ node }) => node);
  return (
    <Section title="Runs again" hint="The rest is carried over, and checked again.">
      <Card className="divide-y">
        {candidates.map(({ node, reason, follows, outdated }) => {
          const bound = outdated || follows.some((other) => picked.includes(other));
          const again = bound || picked.includes(node);
          return (
            <label key={node} className="flex cursor-pointer items-start gap-2.5 px-4 py-2">
              <input
                type="checkbox"
                aria-label={node}
                className="mt-0.75 size-3.5 shrink-0 accent-primary"
                checked={again}
                disabled={bound}
                onChange={({ target }) => onChoose({ ...choices, [node]: target.checked })}
              />
              <span className="min-w-0 font-medium wrap-anywhere">{node}</span>
              <span className="ml-auto text-right text-xs/5 wrap-anywhere text-faint">
                {again
                  ? (reason ?? (bound ? READS_WHAT_CHANGES : "you chose it"))
                  : reason
                    ? `carried over, though ${reason}`
                    : "carried over"}
              </span>
            </label>
          );
        })}
      </Card>
    </Section>
  );
}
