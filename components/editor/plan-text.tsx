import type { ReactNode } from "react";
import type { Editing } from "./use-revision";

export function PlanText({ editing }: { editing: Editing }): ReactNode {
  const { revision, preview, settled } = editing;
  // Only the server can write the fields' edits into the text.
  const hasEdits = revision.edits.length > 0;
  return (
    <textarea
      aria-label="The plan's text"
      spellCheck={false}
      wrap="off"
      readOnly={hasEdits && !settled}
      className="field block h-[calc(100dvh-20rem)] min-h-80 w-full py-2 font-mono text-xs! leading-5"
      value={hasEdits ? preview.text : revision.text}
      onChange={({ target }) => editing.setText(target.value)}
    />
  );
}
