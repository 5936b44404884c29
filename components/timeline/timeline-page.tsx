import type { ReactNode } from "react";
import { SegmentLink, SEGMENTS } from "@/components/gate/segments";
import { Transcript } from "@/components/transcript/transcript";
import { MarkBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { DecisionButton } from "@/components/ui/decision-button";
import { Empty } from "@/components/ui/empty";
import { Section } from "@/components/ui/section";
import type { Timeline } from "@/lib/view/gate/timeline";
import { Chart } from "./chart";
import { History } from "./history";

export function TimelinePage({ timeline }: { timeline: Timeline }): ReactNode {
  const { run, figures, workers, selected, history, stoppable } = timeline;
  const stop = stoppable && (
    <DecisionButton run={run} {...stoppable} request={{ kind: "stop" }} variant="danger" size="sm">
      Stop
    </DecisionButton>
  );
  return (
    <div className="page space-y-8 pt-6 pb-24">
      {workers.length === 0 ? (
        <Empty title="No worker has started">
          Attempts, checks and waiting appear here as they happen.
        </Empty>
      ) : (
        <>
          <dl className="grid grid-cols-2 gap-3 lg:grid-cols-4">
            {figures.map(({ label, value, hint }) => (
              <Card key={label} className="px-4 py-3">
                <dt className="text-xs text-faint">{label}</dt>
                <dd className="text-2xl font-semibold tracking-tight tabular-nums">{value}</dd>
                <dd className="text-xs text-faint">{hint}</dd>
              </Card>
            ))}
          </dl>
          <Section
            title="Timeline"
            hint="Work is drawn to scale; long waits are shortened."
            aside={stop}
          >
            <Chart {...timeline} />
          </Section>
        </>
      )}
      <div className="grid grid-cols-1 items-start gap-8 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        {selected ? (
          <Section
            id="transcript"
            title={`Transcript of ${selected.node}`}
            aside={
              <>
                <MarkBadge mark={selected.mark} />
                <nav aria-label="Attempts" className={SEGMENTS}>
                  {selected.attempts.map(({ number, href }) => (
                    <SegmentLink
                      key={number}
                      href={href}
                      aria-current={number === selected.attempt}
                    >
                      Attempt {number}
                    </SegmentLink>
                  ))}
                </nav>
              </>
            }
          >
            <Transcript run={run} node={selected.node} attempt={selected.attempt} />
          </Section>
        ) : (
          workers.length > 0 && (
            <Section id="transcript" title="Transcript">
              <Empty title="Choose an attempt above">
                You will see what its worker said, and each tool that it called.
              </Empty>
            </Section>
          )
        )}
        <History items={history} />
      </div>
    </div>
  );
}
