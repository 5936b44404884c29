import type { ReactNode } from "react";
import { GateQuestions } from "@/components/design/gate-questions";
import { StepsAhead } from "@/components/design/steps-ahead";
import { Empty } from "@/components/ui/empty";
import type { Gate } from "@/lib/view/gate/gate";
import { Additions } from "./additions";
import { Changes } from "./changes";
import { Checks } from "./checks";
import { Closing } from "./closing";
import { OtherComments } from "./comment-thread";
import { CommentsProvider } from "./comments-context";
import { Decided } from "./decided";
import { DecisionBar } from "./decision-bar";
import { Exits } from "./exits";
import { FileIndex } from "./file-index";
import { HandsOn } from "./hands-on";
import { Landing } from "./landing";
import { NextWave } from "./next-wave";
import { ReviewProvider } from "./review-context";
import { Spend } from "./spend";
import { Stops } from "./stops";
import { Surprises } from "./surprises";
import { UnsentGuard } from "./unsent-guard";

export function GatePage({ gate }: { gate: Gate }): ReactNode {
  const { run, revision } = gate;
  return (
    <ReviewProvider
      run={run}
      revision={revision}
      troubled={gate.surprises.flatMap(({ repair }) => repair ?? [])}
    >
      <CommentsProvider view={gate.comments} groups={gate.groups}>
        <UnsentGuard>
          <Review gate={gate} />
        </UnsentGuard>
      </CommentsProvider>
    </ReviewProvider>
  );
}

function Review({ gate }: { gate: Gate }): ReactNode {
  const { run, workers, outlook } = gate;
  return (
    <>
      <DecisionBar verdict={gate.verdict} questions={outlook.questions} />
      <div className="page grid grid-cols-1 gap-x-10 gap-y-8 pt-6 pb-24 lg:grid-cols-[minmax(0,1fr)_17rem]">
        <div className="space-y-8">
          <Stops stops={gate.stops} />
          <GateQuestions subject={run} questions={outlook.questions} />
          <Surprises
            surprises={gate.surprises}
            workers={workers}
            settled={gate.begun && gate.settled}
          />
          <StepsAhead steps={gate.steps} />
          <OtherComments />
          <Decided items={gate.decided} />
          {gate.handsOn && <HandsOn {...gate.handsOn} />}
          <Additions additions={gate.additions} />
          {outlook.landing && <Landing {...outlook.landing} />}
          {gate.begun ? (
            <>
              <Checks checks={gate.checks} />
              {outlook.closing && <Closing run={run} {...outlook.closing} />}
              <Changes groups={gate.groups} since={gate.since} />
            </>
          ) : (
            gate.surprises.length + gate.steps.length + outlook.questions.length === 0 && (
              <Empty title="Nothing to review">
                Each wave&apos;s diff, checks and surprises appear here once it has run.
              </Empty>
            )
          )}
        </div>
        <div className="space-y-7">
          {(gate.begun || outlook.budget) && (
            <Spend meters={outlook.meters} budget={outlook.budget} />
          )}
          {outlook.next && <NextWave run={run} {...outlook.next} />}
          <Exits
            rewinds={outlook.rewinds}
            canEnd={outlook.canEnd}
            canDiscard={outlook.canDiscard}
            amendHref={outlook.amendHref}
          />
          <FileIndex groups={gate.groups} />
        </div>
      </div>
    </>
  );
}
