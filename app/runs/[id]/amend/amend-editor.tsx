"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useStored } from "@/components/ui/use-stored";
import { previewAmendmentAction, proposeAmendmentAction } from "./actions";
import type { AmendPage } from "@/lib/pages/revisions";
import type { Version } from "@/lib/pages/versions";
import { runUrl } from "@/lib/view/urls";
import { ActionButton } from "@/components/ui/action-button";
import { Callout } from "@/components/ui/callout";
import type { Action } from "@/components/ui/use-action";
import { Affected } from "@/components/editor/affected";
import { Editor } from "@/components/editor/editor";
import { useRevision } from "@/components/editor/use-revision";

const NO_CHOICES: Record<string, boolean> = {};

export function AmendEditor({
  run,
  revision,
  approved,
  hash,
  preview,
  deviations,
  versions,
}: AmendPage & { versions: Version[] }): ReactNode {
  const router = useRouter();
  const editing = useRevision(run, preview, { hash, formerName: `${run}:${hash}` }, (edited) =>
    previewAmendmentAction(run, edited),
  );
  const [choices, setChoices] = useStored(`runs-again:${run}`, NO_CHOICES);
  const { candidates, findings } = editing.preview;

  const hasErrors = findings.some(({ severity }) => severity === "error");
  const hasNews = editing.changed || Object.keys(choices).length > 0;
  const propose: Action = async () => {
    const result = await proposeAmendmentAction(run, editing.revision, choices, revision);
    if (result.error) return result;
    editing.forget();
    setChoices(NO_CHOICES);
    router.push(runUrl(run));
  };
  return (
    <Editor
      editing={editing}
      versions={versions}
      hint="This edits the run's own copy of the plan, not the file. You approve it next."
      startsWith={deviations.length > 0 ? "contracts" : "briefs"}
      actions={
        <ActionButton
          variant="primary"
          disabled={!hasNews || !editing.settled || hasErrors || editing.newer !== null}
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
