import type { ReactNode } from "react";
import type { Version } from "@/lib/pages/versions";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { Section } from "../ui/section";
import type { Editing } from "./use-revision";

export function Versions({
  versions,
  editing,
}: {
  versions: Version[];
  editing: Editing;
}): ReactNode {
  if (versions.length === 0) return null;
  const { changed, preview, settled } = editing;
  const isShown = (text: string): boolean => settled && text === preview.text;
  // Loading one replaces the text, so it must not take the place of anything typed.
  const hasTyped =
    changed &&
    !versions.some(
      ({ text }) => text === editing.revision.text && editing.revision.edits.length === 0,
    );
  return (
    <Section
      title="Earlier versions"
      hint={
        hasTyped
          ? "Save or discard your edits first."
          : "Load one to compare, and save it to go back."
      }
    >
      <Card>
        <ul className="max-h-64 divide-y overflow-y-auto">
          {versions.map(({ label, text }) => (
            <li key={label} className="flex items-center justify-between gap-3 py-1.5 pr-2 pl-4">
              {label}
              <Button
                size="sm"
                variant="ghost"
                aria-label={`Load: ${label}`}
                disabled={hasTyped || isShown(text)}
                onClick={() => editing.rebase(text)}
              >
                {isShown(text) ? "Loaded" : "Load"}
              </Button>
            </li>
          ))}
        </ul>
      </Card>
    </Section>
  );
}
