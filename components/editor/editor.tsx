"use client";

import type { ReactNode } from "react";
import type { Version } from "@/lib/pages/versions";
import { validityOf } from "@/lib/view/review";
import type { Mark } from "@/lib/view/states";
import { MarkBadge } from "../ui/badge";
import { Button } from "../ui/button";
import { Callout } from "../ui/callout";
import { Card } from "../ui/card";
import { Empty } from "../ui/empty";
import { Section } from "../ui/section";
import { Tabs } from "../ui/tabs";
import { useHydrated } from "../ui/use-hydrated";
import { Briefs } from "./briefs";
import { Contracts } from "./contracts";
import { Difference } from "./difference";
import { FindingList } from "./finding-list";
import { NewerVersion } from "./newer-version";
import { PlanText } from "./plan-text";
import type { Editing } from "./use-revision";
import { Versions } from "./versions";

const CHECKING: Mark = { label: "Checking", tone: "neutral", glyph: "busy" };
const NOT_CHECKED: Mark = { label: "Not checked", tone: "warn", glyph: "unknown" };

interface EditorProps {
  editing: Editing;
  versions: Version[];
  /** What leaving the editor by its main button does. */
  hint: string;
  actions: ReactNode;
  startsWith?: "briefs" | "contracts";
  /** Comes before the fields. */
  lead?: ReactNode;
  /** What else follows from the edits, beside their findings. */
  consequences?: ReactNode;
}

export function Editor({
  editing,
  versions,
  hint,
  actions,
  startsWith = "briefs",
  lead,
  consequences,
}: EditorProps): ReactNode {
  const { preview, revision, settled, problem, offline, changed } = editing;
  const { outline, findings, patch } = preview;
  const hydrated = useHydrated();
  const mark = problem || offline ? NOT_CHECKED : settled ? validityOf(findings) : CHECKING;

  const fields = (count: number, children: ReactNode): ReactNode =>
    count === 0 ? (
      <Empty title="None can be read from this plan">Edit its whole text instead.</Empty>
    ) : (
      <fieldset disabled={!editing.fieldsMatch} className="min-w-0 space-y-6">
        {children}
      </fieldset>
    );
  const interfaces = outline.contracts.length + outline.scaffolds.length;
  const tabs = [
    {
      id: "briefs",
      label: "Briefs and files",
      content: fields(outline.agents.length, <Briefs editing={editing} />),
    },
    {
      id: "contracts",
      label: "Contracts",
      content: fields(interfaces, <Contracts editing={editing} />),
    },
    { id: "text", label: "Whole text", content: <PlanText editing={editing} /> },
  ];

  return (
    <>
      <div className="sticky top-0 z-30 border-b bg-canvas/90 backdrop-blur">
        <div className="page flex h-12 items-center gap-2">
          <MarkBadge role="status" mark={mark} data-validity className="max-sm:mr-auto" />
          <p className="ml-1 min-w-0 flex-1 truncate text-xs text-faint max-sm:hidden">{hint}</p>
          {changed && (
            <Button variant="ghost" onClick={editing.discard}>
              Discard
            </Button>
          )}
          {editing.restore && (
            <Button variant="ghost" onClick={editing.restore}>
              Undo discard
            </Button>
          )}
          {actions}
        </div>
      </div>
      <div className="page grid grid-cols-1 items-start gap-x-10 gap-y-8 pt-5 pb-24 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <fieldset disabled={!hydrated} className="min-w-0 space-y-4">
          <NewerVersion editing={editing} />
          {lead}
          <Tabs
            label="Parts of the plan"
            tabs={tabs}
            first={outline.agents.length > 0 ? startsWith : "text"}
          />
        </fieldset>
        <div
          tabIndex={0}
          role="group"
          aria-label="Effects of your edits"
          className="space-y-6 lg:sticky lg:top-16 lg:-m-1 lg:max-h-[calc(100dvh-5rem)] lg:overflow-y-auto lg:p-1"
        >
          {offline && (
            <Callout tone="warn" glyph="unplugged" title="Wavegate does not answer">
              Your edits are kept in this browser, and are checked as soon as it is back.
            </Callout>
          )}
          {problem && (
            <Callout
              tone="danger"
              glyph="alert"
              title={problem}
              actions={
                revision.edits.length > 0 && (
                  <Button onClick={editing.undo}>Undo the last edit</Button>
                )
              }
            />
          )}
          {consequences}
          {findings.length > 0 && (
            <Section title="Findings" count={findings.length}>
              <Card>
                <FindingList findings={findings} />
              </Card>
            </Section>
          )}
          <Section title="Your changes">
            <Card className="overflow-clip">
              <Difference patch={patch} same="None yet. Comments and keys of your own are kept." />
            </Card>
          </Section>
          <Versions versions={versions} editing={editing} />
        </div>
      </div>
    </>
  );
}
