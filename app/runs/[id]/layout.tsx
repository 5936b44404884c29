import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AdoptComments } from "@/components/run/adopt-comments";
import { LiveQuestions } from "@/components/conversation/live-questions";
import { KeptChoices } from "@/components/design/kept-choices";
import { GateAlert } from "@/components/run/gate-alert";
import { LiveRefresh } from "@/components/run/live-refresh";
import { RunTabs } from "@/components/run/run-tabs";
import { Heading } from "@/components/shell/heading";
import { MarkBadge, RunBadge } from "@/components/ui/badge";
import { runHeading } from "@/lib/pages/run-page";
import { hasNoChecks, NOT_CHECKED } from "@/lib/view/checked";
import { questionsOf } from "@/lib/view/design/gate-questions";
import { waitsForOwner, wantsReview } from "@/lib/view/situation";
import { RUN_MARKS } from "@/lib/view/states";
import { requestedRun, type RunProps } from "./requested-run";

export async function generateMetadata({ params }: RunProps): Promise<Metadata> {
  const run = await requestedRun((await params).id);
  const { state, title } = runHeading(run);
  return { title: `${waitsForOwner(run) ? "● " : ""}${RUN_MARKS[state].label} · ${title}` };
}

export default async function RunLayout({
  params,
  children,
}: RunProps & { children: ReactNode }): Promise<ReactNode> {
  const run = await requestedRun((await params).id);
  const { id, seq, title, state, approved, news, questions, retries, repo, file, branch } =
    runHeading(run);
  return (
    <>
      <Heading
        title={title}
        repo={repo}
        file={file}
        branch={branch}
        badge={
          <>
            <RunBadge state={state} />
            {hasNoChecks(run) && <MarkBadge mark={NOT_CHECKED} />}
          </>
        }
      >
        <RunTabs
          run={id}
          started={approved || state !== "awaiting-approval"}
          wantsReview={wantsReview(state)}
        />
        <LiveRefresh run={id} seq={seq} />
        <GateAlert
          run={id}
          title={title}
          news={news}
          atGate={wantsReview(state) || state === "interrupted"}
        />
      </Heading>
      <AdoptComments run={id} />
      <LiveQuestions
        questions={questions.map((question) => ({ ...question, run: id, title }))}
        retries={retries}
        className="page pt-5 has-[+section]:pb-5"
      />
      <KeptChoices run={id} gate={questionsOf(run).find(({ answer }) => answer)?.id}>
        {children}
      </KeptChoices>
    </>
  );
}
