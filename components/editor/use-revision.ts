import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { useStored } from "@/components/ui/use-stored";
import type { Preview, Revision } from "@/lib/control/edit";
import type { PlanEdit } from "@/lib/formats/edit/plan-edit";

const PAUSE_MS = 150;
const RETRY_MS = 1_000;

type TextEdit = Extract<PlanEdit, { text: string }>;
/** A field of the editor: an edit without its text. */
export type Field<Edit = TextEdit> = Edit extends TextEdit ? Omit<Edit, "text"> : never;

/** Edits that are not saved yet, with the version that they began from. */
export interface Unsaved extends Revision {
  base: Base;
}
interface Base {
  text: string;
  hash: string;
}

export interface Editing<Shown extends Preview = Preview> {
  /** Under which whatever is typed is kept. */
  name: string;
  base: Base;
  /** The plan as it is now, if that is no longer the base. */
  newer: string | null;
  revision: Revision;
  /** Of the latest revision that could be checked. */
  preview: Shown;
  /** The preview is of the revision as it is now. */
  settled: boolean;
  /** The preview's outline is of the text that the fields edit. */
  fieldsMatch: boolean;
  /** Why the revision as it is now has no preview. */
  problem: string | null;
  /** The server does not answer. It is asked until it does. */
  offline: boolean;
  changed: boolean;
  typedIn(field: Field): string | undefined;
  edit(edit: PlanEdit): void;
  setText(text: string): void;
  /** Goes on from the plan as it is now, with this text. */
  rebase(text: string): void;
  undo(): void;
  discard(): void;
  /** The edits are saved, and need no keeping. */
  forget(): void;
  /** Brings back what was just discarded. */
  restore?(): void;
}

/**
 * A plan as it is being edited, checked on the server after each pause in typing. It is kept in the
 * browser under `name`, so that neither a reload nor a change to the plan itself loses anything.
 */
export function useRevision<Shown extends Preview>(
  name: string,
  opened: Shown,
  { hash, formerName }: { hash: string; formerName: string },
  check: (revision: Revision) => Promise<Shown | { error: string }>,
): Editing<Shown> {
  const [stored, store] = useUnsaved(name);
  const [discarded, setDiscarded] = useState<Unsaved | null>(null);
  const [offline, setOffline] = useState(false);
  const current = { text: opened.text, hash };
  const base = stored?.base ?? current;
  const untouched = useMemo(() => ({ text: opened.text, edits: [] }), [opened.text]);
  const [checked, setChecked] = useState<{ of: Revision; preview: Shown } | null>(null);
  const [refused, setRefused] = useState<{ of: Revision; error: string } | null>(null);

  // Release 0.1 kept edits under a name that included the hash.
  const [former, setFormer] = useStored<Revision | null>(`revision:${formerName}`, null);
  const adopt = useEffectEvent((revision: Revision) => {
    store({ ...revision, base: current });
    setFormer(null);
  });
  useEffect(() => {
    if (former && !stored) adopt(former);
  }, [former, stored]);

  const ask = useEffectEvent(check);
  // `opened` is drawn anew when what the plan is checked against has changed.
  useEffect(() => {
    if (!stored) return;
    let active = true;
    const look = async (): Promise<void> => {
      const result = await ask({ text: stored.text, edits: stored.edits }).catch(() => null);
      if (!active) return;
      setOffline(!result);
      if (!result) return void (timer = setTimeout(look, RETRY_MS));
      setRefused("error" in result ? { of: stored, error: result.error } : null);
      if (!("error" in result)) setChecked({ of: stored, preview: result });
    };
    let timer = setTimeout(look, PAUSE_MS);
    return () => {
      active = false;
      clearTimeout(timer);
    };
  }, [stored, opened]);

  const revision: Revision = stored ?? untouched;
  const { of, preview } = (stored && checked) ?? { of: untouched, preview: opened };
  const settled = of === revision;
  return {
    name,
    base,
    newer: base.hash === hash ? null : opened.text,
    offline: offline && stored !== null,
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
      store({ ...revision, base, edits: [...others, edit] });
    },
    // A text area turns every line ending into a line feed.
    setText: (text) =>
      store({
        base,
        text: opened.text.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text,
        edits: [],
      }),
    rebase: (text) => store({ base: current, text, edits: [] }),
    restore: discarded && !stored ? () => store(discarded) : undefined,
    undo: () => store({ ...revision, base, edits: revision.edits.slice(0, -1) }),
    forget: () => store(null),
    discard() {
      setDiscarded(stored);
      store(null);
      setChecked(null);
    },
  };
}

export function useUnsaved(name: string): [Unsaved | null, (unsaved: Unsaved | null) => void] {
  return useStored<Unsaved | null>(`unsaved:${name}`, null);
}

function isEditOf(field: Field, edit: PlanEdit): boolean {
  const other: Record<string, unknown> = edit;
  return Object.entries(field).every(([key, value]) => key === "text" || other[key] === value);
}
