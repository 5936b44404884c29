"use client";

import { useState, type ReactNode } from "react";
import { ButtonLink } from "@/components/ui/link";
import { Opener } from "@/components/ui/opener";
import type { WorkerView } from "@/lib/view/gate/workers";
import { DropPanel, KeepPanel, RetryPanel, TakeOverPanel } from "./repair-panels";
import { useRetryNote } from "./use-retry-note";

const RETRY = "Retry…";

const REPAIRS = [
  { label: RETRY, Panel: RetryPanel, applies: (worker: WorkerView) => worker.canRetry },
  {
    label: "Keep earlier work…",
    Panel: KeepPanel,
    applies: (worker: WorkerView) => worker.earlier?.canKeep,
  },
  {
    label: "Take over…",
    Panel: TakeOverPanel,
    applies: (worker: WorkerView) => worker.worktrees.length > 0,
  },
  {
    label: "Drop worker…",
    Panel: DropPanel,
    applies: (worker: WorkerView) => worker.dependents !== null,
  },
];

interface RepairsProps {
  worker: WorkerView;
  quiet?: boolean;
  /** No other place higher on the page offers this worker's repairs. */
  first: boolean;
  /** Controls that go before the repairs. */
  children?: ReactNode;
}

/** What can be done about one worker. Each unfolds in place, to say what it will do. */
export function Repairs({ worker, quiet = false, first, children }: RepairsProps): ReactNode {
  const [clicked, choose] = useState<string | null>();
  const [typed] = useRetryNote(worker.id);
  // A half-typed note comes back open: where it was typed or, if that place has gone, in the other.
  const resumes = typed && (typed.quiet ? quiet : first);
  const chosen = clicked === undefined && resumes ? RETRY : clicked;
  const variant = quiet ? "ghost" : "secondary";
  const repairs = REPAIRS.filter(({ applies }) => applies(worker));
  const Panel = repairs.find(({ label }) => label === chosen)?.Panel;
  if (repairs.length === 0 && !children && !worker.transcriptHref) return null;
  return (
    <div>
      <div className={quiet ? "-ml-2.5 flex flex-wrap" : "flex flex-wrap gap-2"}>
        {children}
        {repairs.map(({ label }) => (
          <Opener
            key={label}
            variant={variant}
            open={label === chosen}
            className="aria-expanded:bg-sunken aria-expanded:text-ink"
            onClick={() => choose(label === chosen ? null : label)}
          >
            {label}
          </Opener>
        ))}
        {worker.transcriptHref && (
          <ButtonLink href={worker.transcriptHref} variant={variant} size="sm">
            Transcript
          </ButtonLink>
        )}
      </div>
      {Panel && (
        <div className="mt-2.5 space-y-2.5 rounded-lg border bg-canvas p-3">
          <Panel worker={worker} quiet={quiet} close={() => choose(null)} />
        </div>
      )}
    </div>
  );
}
