import type { ReactNode } from "react";
import { useActions } from "../shell/actions";
import { ActionButton } from "../ui/action-button";
import { Button } from "../ui/button";
import { Callout } from "../ui/callout";
import type { Editing } from "./use-revision";

/** The ways on when the plan changes under unsaved edits. None of them writes anything. */
export function NewerVersion({ editing }: { editing: Editing }): ReactNode {
  const { rebaseAction } = useActions();
  const { newer, base, preview, settled } = editing;
  if (newer === null) return null;
  const revision = settled ? { text: preview.text, edits: [] } : editing.revision;
  const combine = (onto: string) => async () => {
    const result = await rebaseAction(revision, base.text, onto);
    return "error" in result ? result : editing.rebase(result.text);
  };
  return (
    <div role="status">
      <Callout
        tone="warn"
        glyph="alert"
        title="The plan has changed meanwhile"
        actions={
          <>
            <ActionButton variant="primary" action={combine(newer)}>
              Combine both
            </ActionButton>
            <ActionButton action={combine(base.text)}>Keep only mine</ActionButton>
            <Button onClick={editing.discard}>Take the new one</Button>
          </>
        }
      >
        Your edits are still here. You see the result before anything is saved.
      </Callout>
    </div>
  );
}
