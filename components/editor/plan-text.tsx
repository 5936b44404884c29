import clsx from "clsx";
import type { ReactNode } from "react";
import type { Editing } from "./use-revision";

export function PlanText({ editing }: { editing: Editing }): ReactNode {
  const { revision, preview, settled } = editing;
  // Only the server can write the fields' edits into the text.
  const hasEdits = revision.edits.length > 0;
  const text = hasEdits ? preview.text : revision.text;
  const lines = text.split("\n").length;
  const faulty = new Set(
    preview.findings.filter(({ severity }) => severity === "error").map(({ line }) => line),
  );
  return (
    <div className="flex overflow-clip rounded-xl border border-line-strong bg-surface font-mono text-xs leading-5 has-focus-visible:border-accent has-focus-visible:ring has-focus-visible:ring-accent">
      <div aria-hidden className="border-r bg-sunken py-2 text-right select-none">
        {Array.from({ length: lines }, (_, index) => (
          <div
            key={index}
            className={clsx(
              "px-2.5",
              faulty.has(index + 1) ? "bg-danger-soft font-bold text-danger" : "text-faint",
            )}
          >
            {index + 1}
          </div>
        ))}
      </div>
      <textarea
        aria-label="The plan's text"
        spellCheck={false}
        wrap="off"
        // As tall as its text, so that the numbers scroll with it.
        rows={lines + 1}
        readOnly={hasEdits && !settled}
        className="min-w-0 flex-1 resize-none overflow-y-hidden px-3 py-2 outline-none!"
        value={text}
        onChange={({ target }) => editing.setText(target.value)}
      />
    </div>
  );
}
