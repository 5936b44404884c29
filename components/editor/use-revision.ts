import { useEffect, useEffectEvent, useMemo, useState } from "react";
import type { Preview, Revision } from "@/lib/control/edit";
import type { PlanEdit } from "@/lib/formats/edit/plan-edit";
import { useStored } from "../diff/use-stored";

const PAUSE_MS = 150;
const UNREACHABLE = "The plan could not be checked. Check that Wavegate is still running.";

type TextEdit = Extract<PlanEdit, { text: string }>;
/** A field of the editor: an edit without its text. */
export type Field<Edit = TextEdit> = Edit extends TextEdit ? Omit<Edit, "text"> : never;

export interface Editing<Shown extends Preview = Preview> {
  revision: Revision;
  /** Of the latest revision that could be checked. */
  preview: Shown;
  /** The preview is of the revision as it is now. */
  settled: boolean;
  /** The preview's outline is of the text that the fields edit. */
  fieldsMatch: boolean;
  /** Why the revision as it is now has no preview. */
  problem: string | null;
  changed: boolean;
  typedIn(field: Field): string | undefined;
  edit(edit: PlanEdit): void;
  setText(text: string): void;
  undo(): void;
  discard(): void;
}

/**
 * A plan as it is being edited, checked on the server after each pause in typing. It is kept in the
 * browser under `name`, so that a reload loses nothing.
 */
export function useRevision<Shown extends Preview>(
  name: string,
  opened: Shown,
  check: (revision: Revision) => Promise<Shown | { error: string }>,
): Editing<Shown> {
  const [stored, store] = useStored<Revision | null>(`revision:${name}`, null);
  const untouched = useMemo(() => ({ text: opened.text, edits: [] }), [opened.text]);
  const [checked, setChecked] = useState<{ of: Revision; preview: Shown } | null>(null);
  const [refused, setRefused] = useState<{ of: Revision; error: string } | null>(null);

  const ask = useEffectEvent(check);
  // `opened` is drawn anew when what the plan is checked against has changed.
  useEffect(() => {
    if (!stored) return;
    let active = true;
    const timer = setTimeout(async () => {
      const result = await ask(stored).catch(() => ({ error: UNREACHABLE }));
      if (!active) return;
      setRefused("error" in result ? { of: stored, error: result.error } : null);
      if (!("error" in result)) setChecked({ of: stored, preview: result });
    }, PAUSE_MS);
    return () => {
      active = false;
      clearTimeout(timer);
    };
  }, [stored, opened]);

  const revision: Revision = stored ?? untouched;
  const { of, preview } = (stored && checked) ?? { of: untouched, preview: opened };
  const settled = of === revision;
  return {
    revision,
    preview,
    settled,
    fieldsMatch: of.text === revision.text,
    problem: refused?.of === revision ? refused.error : null,
    changed: stored !== null && (!settled || preview.text !== opened.text),
    typedIn(field) {
      const edit = revision.edits.find((one) => isEditOf(field, one));
      return edit && "text" in edit ? edit.text : undefined;
    },
    edit(edit) {
      const others = revision.edits.filter((one) => !("text" in edit && isEditOf(edit, one)));
      store({ ...revision, edits: [...others, edit] });
    },
    // A text area turns every line ending into a line feed.
    setText: (text) =>
      store({
        text: opened.text.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text,
        edits: [],
      }),
    undo: () => store({ ...revision, edits: revision.edits.slice(0, -1) }),
    discard() {
      store(null);
      setChecked(null);
    },
  };
}

function isEditOf(field: Field, edit: PlanEdit): boolean {
  const other: Record<string, unknown> = edit;
  return Object.entries(field).every(([key, value]) => key === "text" || other[key] === value);
}
