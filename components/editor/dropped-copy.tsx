"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { baseName } from "@/lib/view/node-names";
import { editUrl, planUrl } from "@/lib/view/urls";
import { useActions } from "../shell/actions";
import { ActionButton } from "../ui/action-button";
import { Callout } from "../ui/callout";
import { useHydrated } from "../ui/use-hydrated";
import { useStored } from "../ui/use-stored";
import { useUnsaved } from "./use-revision";

export function DroppedCopy({ repoDir, file }: { repoDir: string; file: string }): ReactNode {
  const router = useRouter();
  const hydrated = useHydrated();
  const { keepDroppedAction, unlistDroppedAction } = useActions();
  const [name, setName] = useStored(`save-as:${file}`, baseName(file));
  const [unsaved] = useUnsaved(editUrl(repoDir, file));
  const save = async () => {
    if (unsaved)
      return { error: "This plan has unsaved edits. Save or discard them in the editor first." };
    const saved = await keepDroppedAction(repoDir, file, name);
    return "error" in saved ? saved : router.replace(planUrl(repoDir, saved.file));
  };
  const dismiss = async () => {
    const result = await unlistDroppedAction(repoDir, file);
    return result.error ? result : router.push("/");
  };
  return (
    <Callout
      tone="info"
      glyph="flag"
      title="This is a copy of the file that you dropped"
      actions={
        <>
          <input
            aria-label="Path in the repository"
            spellCheck={false}
            readOnly={!hydrated}
            className="field w-56 font-mono text-xs!"
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <ActionButton action={save}>Save into the repository</ActionButton>
          <ActionButton variant="ghost" title="Take it off the home page" action={dismiss}>
            Dismiss
          </ActionButton>
        </>
      }
    >
      Edits change the copy, not your file.
    </Callout>
  );
}
