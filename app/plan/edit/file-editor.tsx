"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/link";
import { previewPlanAction, savePlanAction } from "./actions";
import type { OpenedPlan, Preview } from "@/lib/control/edit";
import type { Version } from "@/lib/pages/versions";
import { editUrl, planUrl, runUrl } from "@/lib/view/urls";
import { ActionButton } from "@/components/ui/action-button";
import type { Action } from "@/components/ui/use-action";
import { Editor } from "@/components/editor/editor";
import { useRevision } from "@/components/editor/use-revision";

export function FileEditor({
  opened,
  preview,
  versions,
}: {
  opened: OpenedPlan;
  preview: Preview;
  versions: Version[];
}): ReactNode {
  const router = useRouter();
  const { repoDir, file, hash } = opened;
  const editing = useRevision(
    editUrl(repoDir, file),
    preview,
    { hash, formerName: JSON.stringify(opened) },
    (revision) => previewPlanAction(opened, revision),
  );
  const review = planUrl(repoDir, file);
  const save: Action = async () => {
    const saved = await savePlanAction({ ...opened, hash: editing.base.hash }, editing.revision);
    if ("error" in saved) return saved;
    editing.forget();
    router.push(saved.run ? runUrl(saved.run) : review);
    return { error: saved.notice && `The file is saved. ${saved.notice}` };
  };
  return (
    <Editor
      editing={editing}
      versions={versions}
      hint="Saving writes the file. Nothing runs until you approve it."
      actions={
        <>
          {!editing.changed && (
            <ButtonLink href={review} variant="ghost">
              Back to the review
            </ButtonLink>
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
