import type { ReactNode } from "react";
import type { PlanChanges as Changes } from "@/lib/pages/revisions";
import { Card } from "../ui/card";
import { Fact, Facts } from "../ui/facts";
import { Section } from "../ui/section";
import { Difference } from "./difference";
import { UndoButtons } from "./undo-buttons";

/** Opens the review of a revision, so that a person who has read the plan reads only what is new. */
export function PlanChanges({ changes }: { changes: Changes | null }): ReactNode {
  if (!changes) return null;
  const { patch, comments, budget, settings, reopened, nodes, undo, redo } = changes;
  const buttons = (undo || redo) && <UndoButtons undo={undo} redo={redo} />;
  if (changes.byHand) {
    return (
      <div className="flex items-center gap-2 text-muted">
        <p role="status" className="mr-2">
          {redo ? "A change to this plan was undone." : "Your changes are saved."}
        </p>
        {buttons}
      </div>
    );
  }
  const again = nodes?.filter(({ runsAgain }) => runsAgain);
  const kept = nodes?.filter(({ runsAgain }) => !runsAgain).map(({ node }) => node);
  return (
    <Section
      title={nodes ? "The amendment" : "What changed"}
      aside={buttons}
      hint={
        nodes
          ? "It has no effect until you approve it. Reject keeps the approved plan."
          : "Since the revision before this one."
      }
    >
      <Card className="divide-y overflow-clip">
        <Facts className="p-4 empty:hidden">
          <Fact label="You asked">
            {comments && <span className="whitespace-pre-wrap">{comments}</span>}
          </Fact>
          <Fact label="Runs again">
            {again?.length === 0
              ? "No finished node."
              : again && (
                  <ul aria-label="Runs again">
                    {again.map(({ node, reason }) => (
                      <li key={node}>
                        <span className="font-medium">{node}</span>
                        <span className="text-muted">: {reason ?? "you chose it"}</span>
                      </li>
                    ))}
                  </ul>
                )}
          </Fact>
          <Fact label="Carried over">{kept?.join(", ")}</Fact>
          <Fact label="Merged waves">{reopened}</Fact>
          <Fact label="Settings">
            {settings?.[0] && <span className="whitespace-pre-line">{settings.join("\n")}</span>}
          </Fact>
          <Fact label="Budget">{budget}</Fact>
        </Facts>
        <div tabIndex={0} className="max-h-[32rem] overflow-y-auto -outline-offset-2">
          <Difference patch={patch} same="The plan's text is unchanged." />
        </div>
      </Card>
    </Section>
  );
}
