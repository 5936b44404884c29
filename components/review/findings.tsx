import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Finding } from "@/lib/plan/finding";
import { groupFindings, type Offer } from "@/lib/view/review";
import { ActionButton } from "../ui/action-button";
import { Card } from "../ui/card";
import { GlyphIcon } from "../ui/glyph";
import { Mono } from "../ui/mono";
import { NodeChip } from "../ui/node-chip";
import type { ReviewActions } from "./actions";

interface Context {
  offers: Offer[];
  actions: ReviewActions;
  onSelect: (id: string) => void;
}

const SHOWN_OF_A_KIND = { error: 5, warning: 2 };

export function Findings({ findings, ...context }: Context & { findings: Finding[] }): ReactNode {
  return (
    <Card className="divide-y">
      {groupFindings(findings).map((group) => (
        <Group key={`${group[0]?.severity} ${group[0]?.code}`} group={group} {...context} />
      ))}
    </Card>
  );
}

function Group({ group, ...context }: Context & { group: Finding[] }): ReactNode {
  const [open, setOpen] = useState(false);
  const limit = SHOWN_OF_A_KIND[group[0]?.severity ?? "error"];
  const shown = open || group.length <= limit + 1 ? group : group.slice(0, limit);
  return (
    <div className="py-1">
      <ul>
        {shown.map((finding, index) => (
          <Row key={`${index} ${finding.message}`} finding={finding} {...context} />
        ))}
      </ul>
      {shown.length < group.length && (
        <button
          type="button"
          onClick={() => setOpen(true)}
          className="mb-2 ml-10 rounded text-xs font-medium text-accent"
        >
          Show {group.length - shown.length} more like this
        </button>
      )}
    </div>
  );
}

function Row({
  finding,
  offers,
  actions: { addFile, accept },
  onSelect,
}: Context & { finding: Finding }): ReactNode {
  const { code, severity, message, remedy, node, line, fix } = finding;
  const offer = accept && offers.find(({ settles }) => settles === code);
  const colour = severity === "error" ? "text-danger" : "text-warn";
  return (
    <li data-finding={code} className="flex flex-wrap items-start gap-x-2.5 gap-y-1.5 px-4 py-2">
      <GlyphIcon glyph={severity === "error" ? "cross" : "alert"} className={`mt-0.75 ${colour}`} />
      <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
        <p>
          <span className="sr-only">{severity}: </span>
          {message}
        </p>
        <p className="text-xs/5 text-faint">
          <Mono className={`mr-2 text-2xs ${colour}`}>{code}</Mono>
          {line !== undefined && <span className="mr-2">line {line}</span>}
          {offer
            ? offer.values.map((value) => (
                <Mono key={value} className="mr-1.5 rounded bg-sunken px-1.5 py-0.5 text-ink">
                  {value}
                </Mono>
              ))
            : remedy}
        </p>
      </div>
      <div className="ml-6 flex items-center gap-2 empty:hidden">
        {node !== undefined && <NodeChip onClick={() => onSelect(node)}>{node}</NodeChip>}
        {addFile && fix && node !== undefined && (
          <ActionButton
            size="sm"
            aria-label={`Add file ${fix.path} to ${node}`}
            action={() => addFile(node, fix)}
          >
            <Plus aria-hidden />
            Add file
          </ActionButton>
        )}
        {offer && (
          <ActionButton size="sm" action={() => accept(offer)}>
            {offer.label}
          </ActionButton>
        )}
      </div>
    </li>
  );
}
