import type { ReactNode } from "react";
import type { Candidate } from "@/lib/control/edit-amendment";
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
  return (
    <Section title="Runs again" hint="The rest is carried over, and checked again.">
      <Card className="divide-y">
        {candidates.map(({ node, reason }) => {
          const again = chosen.get(node) ?? reason !== null;
          return (
            <label key={node} className="flex cursor-pointer items-start gap-2.5 px-4 py-2">
              <input
                type="checkbox"
                aria-label={node}
                className="mt-0.75 size-3.5 shrink-0 accent-primary"
                checked={again}
                onChange={({ target }) => onChoose({ ...choices, [node]: target.checked })}
              />
              <span className="min-w-0 font-medium wrap-anywhere">{node}</span>
              <span className="ml-auto text-right text-xs/5 wrap-anywhere text-faint">
                {again
                  ? (reason ?? "you chose it")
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
