import { useState, type ReactNode } from "react";
import type { NodeDetails } from "@/lib/view/node-details";
import { NodeDiff } from "../diff/node-diff";
import { Transcript } from "../transcript/transcript";
import type { Tab } from "../ui/tabs";

/** The tabs of a node's details that read from the server. */
export function workTabs(run: string, { id, work }: NodeDetails): Tab[] {
  if (!work) return [];
  // A remote attempt's whole transcript arrives with its work, and replaces what was read so far.
  const delivered = work.attempts.at(-1)?.machine && work.ref;
  return [
    {
      id: "transcript",
      label: "Transcript",
      content: <Transcripts key={delivered} run={run} node={id} attempts={work.attempts.length} />,
    },
    {
      id: "diff",
      label: "Diff",
      content: <NodeDiff key={JSON.stringify([work.ref, work.changes])} run={run} node={id} />,
    },
  ];
}

function Transcripts({
  run,
  node,
  attempts,
}: {
  run: string;
  node: string;
  attempts: number;
}): ReactNode {
  const [chosen, choose] = useState<number | null>(null);
  const attempt = chosen ?? attempts;
  return (
    <div className="space-y-3">
      {attempts > 1 && (
        <select
          aria-label="Attempt"
          className="field"
          value={attempt}
          onChange={({ target }) => choose(Number(target.value))}
        >
          {Array.from({ length: attempts }, (_, index) => (
            <option key={index} value={index + 1}>
              Attempt {index + 1}
            </option>
          ))}
        </select>
      )}
      <Transcript run={run} node={node} attempt={attempt} />
    </div>
  );
}
