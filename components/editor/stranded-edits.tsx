"use client";

import { useEffect, useState, type ReactNode } from "react";
import { useActions } from "../shell/actions";
import { Button } from "../ui/button";
import { Section } from "../ui/section";
import { useUnsaved } from "./use-revision";

/** Unsaved edits to a plan that cannot be edited now, as text that can be taken elsewhere. */
export function StrandedEdits({ name }: { name: string }): ReactNode {
  const { rebaseAction } = useActions();
  const [unsaved] = useUnsaved(name);
  const [text, setText] = useState<string | null>(null);
  useEffect(() => {
    if (!unsaved) return;
    rebaseAction(unsaved, unsaved.base.text, unsaved.base.text).then(
      (result) => setText("error" in result ? unsaved.text : result.text),
      () => setText(unsaved.text),
    );
  }, [unsaved, rebaseAction]);
  if (!unsaved || text === null) return null;
  return (
    <div className="page max-w-3xl! pt-6 pb-20">
      <Section
        title="Your unsaved edits"
        hint="They return to the editor when the plan does."
        aside={
          <Button size="sm" onClick={() => navigator.clipboard.writeText(text)}>
            Copy
          </Button>
        }
      >
        <textarea
          readOnly
          aria-label="The plan with your edits"
          rows={16}
          wrap="off"
          className="field block w-full py-2 font-mono text-xs!"
          value={text}
        />
      </Section>
    </div>
  );
}
