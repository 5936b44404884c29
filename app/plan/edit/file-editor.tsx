"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { previewPlanAction, savePlanAction } from "./actions";
import type { OpenedPlan, Preview } from "@/lib/control/edit";
import { planUrl, runUrl } from "@/lib/view/urls";
import { ActionButton } from "@/components/ui/action-button";
import { buttonClass } from "@/components/ui/button";
import type { Action } from "@/components/ui/use-action";
import { Editor } from "@/components/editor/editor";
import { useRevision } from "@/components/editor/use-revision";

export function FileEditor({
  opened,
  preview,
}: {
  opened: OpenedPlan;
  preview: Preview;
}): ReactNode {
  const router = useRouter();
  const editing = useRevision(JSON.stringify(opened), preview, (revision) =>
    previewPlanAction(opened, revision),
  );
  const review = planUrl(opened.repoDir, opened.file);
  const save: Action = async () => {
    const saved = await savePlanAction(opened, editing.revision);
    if ("error" in saved) return saved;
    editing.discard();
    router.push(saved.run ? runUrl(saved.run) : review);
    return { error: saved.notice && `The file is saved. ${saved.notice}` };
  };
  return (
    <Editor
      editing={editing}
      hint="Saving writes the file. Nothing runs until you approve it."
      actions={
        <>
          {!editing.changed && (
            <Link href={review} prefetch={false} className={buttonClass({ variant: "ghost" })}>
              Back to the review
            </Link>
          )}
          <ActionButton
            variant="primary"
            disabled={!editing.changed || !editing.settled}
            action={save}
          >
            Save
          </ActionButton>
        </>
      }
    />
  );
}
