"use client";

import type { ReactNode } from "react";
import { FileList } from "@/components/diff/file-list";
import { FoldingFile } from "@/components/diff/node-diff";
import { MarkBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import type { AdditionView } from "@/lib/view/gate/additions";
import { OfferButtons } from "./offer-buttons";
import { useReview } from "./review-context";

export function Additions({ additions }: { additions: AdditionView[] }): ReactNode {
  const { run } = useReview();
  if (additions.length === 0) return null;
  return (
    <Section title="Edits and updates" count={additions.length}>
      <div className="space-y-4">
        {additions.map(({ name, title, mark, detail, transcriptHref, files, folded, offers }) => (
          <Card key={`${name} ${folded}`} role="group" aria-label={title}>
            <div className="space-y-1 px-4 py-3">
              <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
                <h3 className="min-w-0 font-semibold wrap-anywhere">{title}</h3>
                <MarkBadge mark={mark} />
                <div className="ml-auto flex items-center gap-2">
                  {transcriptHref && (
                    <Link href={transcriptHref} className="link text-xs">
                      Transcript
                    </Link>
                  )}
                  <OfferButtons offers={offers} size="sm" />
                </div>
              </div>
              {detail && <p className="wrap-anywhere text-muted">{detail}</p>}
            </div>
            {files.length > 0 && (
              <div className="rounded-b-xl border-t bg-canvas p-1.5 sm:p-2">
                <FileList
                  files={files}
                  draw={(file) => <FoldingFile run={run} file={file} folded={folded} />}
                />
              </div>
            )}
          </Card>
        ))}
      </div>
    </Section>
  );
}
