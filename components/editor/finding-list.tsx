import type { ReactNode } from "react";
import type { Finding } from "@/lib/plan/finding";
import { SETTLED_BY } from "@/lib/view/findings";
import { groupFindings } from "@/lib/view/review";
import { GlyphIcon } from "../ui/glyph";
import { Mono } from "../ui/mono";

const SHOWN = 20;

/** Findings about a draft, which has no graph to point at. */
export function FindingList({ findings }: { findings: Finding[] }): ReactNode {
  const shown = groupFindings(findings).flat().slice(0, SHOWN);
  return (
    <ul className="py-1">
      {shown.map(({ code, severity, message, line, ...finding }, index) => {
        const remedy = SETTLED_BY[code]?.remedy ?? finding.remedy;
        const colour = severity === "error" ? "text-danger" : "text-warn";
        return (
          <li key={index} data-finding={code} className="flex gap-2.5 px-4 py-2">
            <GlyphIcon
              glyph={severity === "error" ? "cross" : "alert"}
              className={`mt-0.75 ${colour}`}
            />
            <div className="min-w-0 wrap-anywhere">
              <p>
                <span className="sr-only">{severity}: </span>
                {message}
              </p>
              <p title={remedy} className="line-clamp-3 text-xs/5 text-faint">
                <Mono className={`mr-2 text-2xs ${colour}`}>{code}</Mono>
                {line !== undefined && <span className="mr-2">line {line}</span>}
                {remedy}
              </p>
            </div>
          </li>
        );
      })}
      {findings.length > SHOWN && (
        <li className="px-10 py-2 text-faint">and {findings.length - SHOWN} more</li>
      )}
    </ul>
  );
}
