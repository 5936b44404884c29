import type { ReactNode } from "react";
import type { Finding } from "@/lib/plan/finding";
import { kindsOf, SETTLED_BY } from "@/lib/view/findings";
import { Mono } from "../ui/mono";
import { SEVERITY_TEXT, SeverityIcon } from "../ui/severity";

/** Up to this many of a kind are listed as they are. */
const LISTED = { error: 20, warning: 2 };

/** Findings about a draft, which has no graph to point at. */
export function FindingList({ findings }: { findings: Finding[] }): ReactNode {
  return (
    <ul className="py-1">
      {kindsOf(findings, null).map(({ code, severity, title, findings: kind }) => {
        const rows = kind.map((finding, index) => <Row key={index} finding={finding} />);
        return (
          <li key={`${severity} ${code}`}>
            {kind.length <= LISTED[severity] ? (
              rows
            ) : (
              <details className="group">
                <summary className="flex cursor-pointer gap-2.5 px-4 py-2">
                  <SeverityIcon severity={severity} />
                  <span className="min-w-0 wrap-anywhere">
                    {title}{" "}
                    <span className="text-xs font-medium whitespace-nowrap text-accent group-open:hidden">
                      Show all {kind.length}
                    </span>
                  </span>
                </summary>
                <div className="pl-6">{rows}</div>
              </details>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Row({ finding }: { finding: Finding }): ReactNode {
  const { code, severity, message, line } = finding;
  const remedy = SETTLED_BY[code]?.remedy ?? finding.remedy;
  return (
    <div data-finding={code} className="flex gap-2.5 px-4 py-2">
      <SeverityIcon severity={severity} />
      <div className="min-w-0 wrap-anywhere">
        <p>
          <span className="sr-only">{severity}: </span>
          {message}
        </p>
        <p title={remedy} className="line-clamp-3 text-xs/5 text-faint">
          <Mono className={`mr-2 text-2xs ${SEVERITY_TEXT[severity]}`}>{code}</Mono>
          {line !== undefined && <span className="mr-2">line {line}</span>}
          {remedy}
        </p>
      </div>
    </div>
  );
}
