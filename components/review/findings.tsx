import { ChevronRight, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Finding } from "@/lib/plan/finding";
import { SETTLED_BY, type FindingGroup } from "@/lib/view/findings";
import { plural } from "@/lib/view/format";
import type { SettingKey, Setup } from "@/lib/view/setup";
import { FieldLink } from "../setup/field-link";
import { ActionButton } from "../ui/action-button";
import { Card } from "../ui/card";
import { Mono } from "../ui/mono";
import { NodeChip } from "../ui/node-chip";
import { SEVERITY_TEXT, SeverityIcon } from "../ui/severity";
import type { Action } from "../ui/use-action";
import { useHydrated } from "../ui/use-hydrated";
import type { ReviewActions } from "./actions";

interface Context {
  setup?: Setup | null;
  choose: (key: SettingKey, text: string) => ReturnType<Action>;
  addFiles: ReviewActions["addFiles"];
  onSelect: (id: string) => void;
}

/** Up to this many of a kind are listed as they are. */
const LISTED = { error: 5, warning: 1 };

export function Findings({ groups, ...context }: Context & { groups: FindingGroup[] }): ReactNode {
  return (
    <Card className="divide-y">
      {groups.map((group) => (
        <Group key={`${group.severity} ${group.code}`} group={group} {...context} />
      ))}
    </Card>
  );
}

function Group({ group, ...context }: Context & { group: FindingGroup }): ReactNode {
  const { code, severity, title, findings, additions } = group;
  const { addFiles } = context;
  const [open, setOpen] = useState(false);
  const hydrated = useHydrated();
  const rows = findings.map((finding, index) => (
    <Row key={`${index} ${finding.message}`} finding={finding} {...context} />
  ));
  if (findings.length <= LISTED[severity]) return <ul>{rows}</ul>;
  return (
    <div data-findings={code}>
      <div className="flex min-h-10 flex-wrap items-center gap-x-2.5 gap-y-1.5 px-4 py-1.5">
        <button
          type="button"
          aria-expanded={open}
          disabled={!hydrated}
          onClick={() => setOpen(!open)}
          className="group flex min-w-0 flex-1 basis-64 items-start gap-2.5 rounded text-left"
        >
          <SeverityIcon severity={severity} />
          <span className="sr-only">{severity}: </span>
          <span className="min-w-0 wrap-anywhere">
            {title} <Code code={code} severity={severity} />
            <span className="ml-2 inline-flex items-center text-xs font-medium whitespace-nowrap text-accent">
              {open ? "Hide" : `Show all ${findings.length}`}
              <ChevronRight size={13} aria-hidden className="group-aria-expanded:rotate-90" />
            </span>
          </span>
        </button>
        {addFiles && additions.length > 0 && (
          <ActionButton size="sm" className="ml-6" action={() => addFiles(additions)}>
            <Plus aria-hidden />
            Add {plural(additions.length, "file")}
          </ActionButton>
        )}
      </div>
      {open && <ul className="border-t bg-canvas py-1 sm:pl-6">{rows}</ul>}
    </div>
  );
}

function Row({
  finding,
  setup,
  choose,
  addFiles,
  onSelect,
}: Context & { finding: Finding }): ReactNode {
  const { code, severity, message, node, line, fix } = finding;
  const settling = SETTLED_BY[code];
  const field = settling && setup?.fields[settling.key];
  const detected = settling?.take && field?.detected;
  return (
    <li data-finding={code} className="flex flex-wrap items-center gap-x-2.5 gap-y-1.5 px-4 py-1.5">
      <div className="flex min-w-0 flex-1 basis-64 gap-2.5 py-1">
        <SeverityIcon severity={severity} />
        <span className="sr-only">{severity}: </span>
        <p className="min-w-0 wrap-anywhere">
          {message}{" "}
          {detected ? (
            detected.split("\n").map((value) => (
              <Mono key={value} className="mr-1.5 rounded bg-sunken px-1.5 py-0.5">
                {value}
              </Mono>
            ))
          ) : (
            <span className="text-faint">{settling?.remedy ?? finding.remedy} </span>
          )}
          <Code code={code} severity={severity} />
          {line !== undefined && (
            <span className="ml-2 text-xs whitespace-nowrap text-faint">line {line}</span>
          )}
        </p>
      </div>
      <div className="ml-6 flex items-center gap-2 empty:hidden">
        {node !== undefined && <NodeChip onClick={() => onSelect(node)}>{node}</NodeChip>}
        {addFiles && fix && node !== undefined && (
          <ActionButton
            size="sm"
            aria-label={`Add file ${fix.path} to ${node}`}
            action={() => addFiles([{ node, file: fix }])}
          >
            <Plus aria-hidden />
            Add file
          </ActionButton>
        )}
        {detected ? (
          <ActionButton size="sm" action={() => choose(settling.key, detected)}>
            {settling.take}
          </ActionButton>
        ) : (
          field && (
            <FieldLink to={settling.key} look={{ size: "sm" }}>
              Go to the setting
            </FieldLink>
          )
        )}
      </div>
    </li>
  );
}

function Code({ code, severity }: Pick<Finding, "code" | "severity">): ReactNode {
  return (
    <Mono className={`ml-1 text-2xs! whitespace-nowrap ${SEVERITY_TEXT[severity]}`}>{code}</Mono>
  );
}
