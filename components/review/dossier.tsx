import { Square } from "lucide-react";
import type { ReactNode } from "react";
import type { Dossier } from "@/lib/plan/dossier";
import { CONTRACT_MARKS, describeCoverage, type ContractStanding } from "@/lib/view/contracts";
import { pathLabel } from "@/lib/view/node-names";
import { Badge, MarkBadge } from "../ui/badge";
import { Card } from "../ui/card";
import { Code } from "../ui/code";
import { Disclosure } from "../ui/disclosure";
import { Markdown } from "../ui/markdown";
import { Mono } from "../ui/mono";
import { Rating } from "./rating";

const OPEN_UP_TO = 3;

export function Contracts({
  contracts,
  scaffolds,
  standings,
}: Pick<Dossier, "contracts" | "scaffolds"> & { standings: ContractStanding[] }): ReactNode {
  const standingOf = (
    kind: ContractStanding["kind"],
    index: number,
  ): ContractStanding | undefined =>
    standings.find((one) => one.kind === kind && one.index === index);
  const few = contracts.length + scaffolds.length <= OPEN_UP_TO;
  return (
    <Card className="divide-y">
      {contracts.map(({ name, location, description, definition }, index) => (
        <Disclosure
          key={index}
          defaultOpen={few || index === 0}
          summary={
            <>
              <span className="truncate font-medium">{name || "Unnamed contract"}</span>
              <Mono className="ml-auto min-w-0 shrink-[4] truncate text-faint">{location}</Mono>
              <State standing={standingOf("contract", index)} />
            </>
          }
        >
          {description && <Markdown className="text-muted">{description}</Markdown>}
          <Coverage standing={standingOf("contract", index)} />
          {definition && (
            <Code language={location} className="max-h-96">
              {definition}
            </Code>
          )}
        </Disclosure>
      ))}
      {scaffolds.map((scaffold, index) => (
        <Disclosure
          key={index}
          defaultOpen={few}
          summary={
            <>
              <Mono className="truncate font-medium">{pathLabel(scaffold)}</Mono>
              <Badge tone="info" className="ml-auto">
                Scaffold
              </Badge>
              <State standing={standingOf("scaffold", index)} />
            </>
          }
        >
          {scaffold.importPath && (
            <p className="text-muted">
              Imported as <Mono>{scaffold.importPath}</Mono>
            </p>
          )}
          <Coverage standing={standingOf("scaffold", index)} />
          <Code language={scaffold.path} className="max-h-96">
            {scaffold.contents}
          </Code>
        </Disclosure>
      ))}
    </Card>
  );
}

function State({ standing }: { standing?: ContractStanding }): ReactNode {
  return standing && <MarkBadge mark={CONTRACT_MARKS[standing.state]} />;
}

function Coverage({ standing }: { standing?: ContractStanding }): ReactNode {
  return (
    standing && <p className="text-xs wrap-anywhere text-faint">{describeCoverage(standing)}</p>
  );
}

export function Risks({ risks }: Pick<Dossier, "risks">): ReactNode {
  return (
    <Card className="divide-y">
      {risks.map(({ scenario, likelihood, impact, mitigation }, index) => (
        <div
          key={index}
          className="grid gap-x-6 gap-y-2 px-4 py-3 @3xl:grid-cols-[1fr_1fr_15.5rem]"
        >
          <Markdown>{scenario}</Markdown>
          <Markdown className="text-muted">
            {mitigation && `**Mitigation:** ${mitigation}`}
          </Markdown>
          <div className="flex min-w-0 flex-wrap content-start gap-1.5 @3xl:justify-end">
            <Rating name="Likelihood" value={likelihood} />
            <Rating name="Impact" value={impact} />
          </div>
        </div>
      ))}
    </Card>
  );
}

export function KnownIssues({ knownIssues }: Pick<Dossier, "knownIssues">): ReactNode {
  return (
    <Card className="divide-y">
      {knownIssues.map(({ title, description, status, workaround }, index) => (
        <div key={index} className="space-y-1 px-4 py-3 wrap-anywhere">
          {(title || status) && (
            <p>
              <span className="mr-2 font-medium">{title}</span>
              <span className="text-xs text-faint">{status}</span>
            </p>
          )}
          <Markdown className="text-muted">{description}</Markdown>
          {workaround && (
            <Markdown className="text-muted">{`**Workaround:** ${workaround}`}</Markdown>
          )}
        </div>
      ))}
    </Card>
  );
}

export function Acceptance({
  acceptance,
  checklist,
}: Pick<Dossier, "acceptance" | "checklist">): ReactNode {
  const own = { title: "", items: acceptance.map((description) => ({ description, command: "" })) };
  return (
    <Card className="divide-y">
      {[own, ...checklist]
        .filter(({ items }) => items.length > 0)
        .map(({ title, items }, index) => (
          <div key={index} className="space-y-1.5 px-4 py-3">
            {title && <h3 className="font-medium">{title}</h3>}
            {items.map(({ description, command }, item) => (
              <div key={item} className="flex gap-2.5">
                <Square size={13} aria-hidden className="mt-1 shrink-0 text-faint" />
                <div className="min-w-0">
                  <Markdown>{description}</Markdown>
                  {command && <Mono className="text-faint">{command}</Mono>}
                </div>
              </div>
            ))}
          </div>
        ))}
    </Card>
  );
}
