"use client";

import { X } from "lucide-react";
import { useEffect, useEffectEvent, type ReactNode } from "react";
import type { NodeDetails } from "@/lib/view/node-details";
import { LookIcon } from "../graph/look-icon";
import { MarkBadge } from "../ui/badge";
import { Button } from "../ui/button";
import { Code } from "../ui/code";
import { Tabs, type Tab } from "../ui/tabs";
import { Overview } from "./overview";

interface DetailsPanelProps {
  details: NodeDetails;
  onSelect: (id: string | null) => void;
  extraTabs?: Tab[];
  /** The tab that is open at first. */
  first?: string;
  actions?: ReactNode;
}

/** Not modal: the graph stays usable beside it. */
export function DetailsPanel({
  details,
  onSelect,
  extraTabs = [],
  first,
  actions,
}: DetailsPanelProps): ReactNode {
  const { id, title, kind, look, mark, brief } = details;

  const close = (): void => {
    document
      .querySelector<HTMLElement>(`[data-node="${CSS.escape(id)}"]`)
      ?.focus({ preventScroll: true });
    onSelect(null);
  };
  const onKey = useEffectEvent((event: KeyboardEvent) => event.key === "Escape" && close());
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => void onKey(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);

  const briefTab = brief && {
    id: "brief",
    label: "Brief",
    content: (
      <>
        <p className="mb-2.5 text-faint">{brief.caption}</p>
        <Code wrap>{brief.text}</Code>
      </>
    ),
  };
  const overview = {
    id: "overview",
    label: "Overview",
    content: <Overview details={details} onSelect={onSelect} />,
  };

  return (
    <aside
      data-details
      aria-label={`Details of ${title}`}
      className="fixed inset-y-0 right-0 z-40 flex w-full flex-col border-l bg-surface max-[72rem]:shadow-float sm:w-md"
    >
      <div className="flex items-start gap-2.5 pt-3 pr-2.5 pb-1 pl-5">
        <div className="min-w-0 flex-1 pt-1">
          <div className="flex items-center gap-2">
            <LookIcon look={look} />
            <h2 className="truncate text-base font-semibold tracking-tight">{title}</h2>
            {mark && <MarkBadge mark={mark} />}
          </div>
          <p className="mt-0.5 pl-7 text-xs text-faint">{kind}</p>
        </div>
        {actions && <div className="pt-0.5">{actions}</div>}
        <Button variant="ghost" size="icon" aria-label="Close details" onClick={close}>
          <X />
        </Button>
      </div>
      <div key={id} className="flex-1 overflow-y-auto overscroll-contain px-5 pb-8">
        <Tabs
          label="Node details"
          first={first}
          tabs={[overview, ...(briefTab ? [briefTab] : []), ...extraTabs]}
        />
      </div>
    </aside>
  );
}
