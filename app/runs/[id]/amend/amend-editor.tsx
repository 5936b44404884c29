"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { previewAmendmentAction, proposeAmendmentAction } from "./actions";
import type { AmendPage } from "@/lib/pages/revisions";
import { runUrl } from "@/lib/view/urls";
import { ActionButton } from "@/components/ui/action-button";
import { Callout } from "@/components/ui/callout";
import type { Action } from "@/components/ui/use-action";
import { Affected } from "@/components/editor/affected";
import { Editor } from "@/components/editor/editor";
import { useRevision } from "@/components/editor/use-revision";

export function AmendEditor({
  run,
  revision,
  approved,
  hash,
  preview,
  deviations,
}: AmendPage): ReactNode {
  const router = useRouter();
  const editing = useRevision(`${run}:${hash}`, preview, (edited) =>
    previewAmendmentAction(run, edited),
  );
  const [choices, setChoices] = useState<Record<string, boolean>>({});
  const { candidates, findings } = editing.preview;

  const hasErrors = findings.some(({ severity }) => severity === "error");
  const hasNews = editing.changed || Object.keys(choices).length > 0;
  const propose: Action = async () => {
    const result = await proposeAmendmentAction(run, editing.revision, choices, revision);
    if (result.error) return result;
    editing.discard();
    router.push(runUrl(run));
  };
  return (
    <Editor
      editing={editing}
      hint="This edits the run's own copy of the plan, not the file. You approve it next."
      startsWith={deviations.length > 0 ? "contracts" : "briefs"}
      actions={
        <ActionButton
          variant="primary"
          disabled={!hasNews || !editing.settled || hasErrors}
          action={propose}
        >
          {approved ? (
            <span>
              Propose <span className="max-sm:sr-only">amendment</span>
            </span>
          ) : (
            "Save"
          )}
        </ActionButton>
      }
      lead={deviations.map(({ node, description, affects }, index) => (
        <Callout key={index} tone="warn" glyph="alert" title={`${node} departed from a contract`}>
          {description} {affects.length > 0 && `It says that this affects ${affects.join(", ")}.`}
        </Callout>
      ))}
      consequences={
        candidates.length > 0 && (
          <Affected candidates={candidates} choices={choices} onChoose={setChoices} />
        )
      }
    />
  );
}
