import { useState, type ReactNode } from "react";
import type { NodeDetails } from "@/lib/view/node-details";
import { Conversation } from "../conversation/conversation";
import { StopNode } from "../conversation/stop-node";
import { DetailsPanel } from "../details/details-panel";
import { NodeDiff } from "../diff/node-diff";
import { Transcript } from "../transcript/transcript";
import type { Tab } from "../ui/tabs";

interface LiveDetailsProps {
  run: string;
  revision: number;
  details: NodeDetails;
  onSelect: (id: string | null) => void;
}

/** A node's details, with the tabs that read from the server. */
export function LiveDetails({ run, revision, details, onSelect }: LiveDetailsProps): ReactNode {
  const { id, conversation, canStop } = details;
  const talk = conversation && {
    id: "conversation",
    label: "Conversation",
    content: <Conversation run={run} node={id} revision={revision} conversation={conversation} />,
  };
  return (
    <DetailsPanel
      details={details}
      onSelect={onSelect}
      extraTabs={[...(talk ? [talk] : []), ...workTabs(run, details)]}
      first={conversation?.isAsking ? talk?.id : undefined}
      actions={canStop && <StopNode run={run} node={id} />}
    />
  );
}

function workTabs(run: string, { id, work }: NodeDetails): Tab[] {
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
