"use client";

import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";

/** Shared with tabs that are links. */
export const TAB_CLASS =
  "flex h-9 shrink-0 items-center gap-1.5 border-b-2 border-transparent font-medium text-faint -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink aria-[current=page]:border-accent aria-[current=page]:text-ink";

export interface Tab {
  id: string;
  label: ReactNode;
  content: ReactNode;
}

interface TabsProps {
  label: string;
  tabs: Tab[];
  /** The tab that is open at first. */
  first?: string;
}

export function Tabs({ label, tabs, first = tabs[0]?.id }: TabsProps): ReactNode {
  return (
    <Radix.Root defaultValue={first}>
      <Radix.List
        aria-label={label}
        className="flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]"
      >
        {tabs.map((tab) => (
          <Radix.Trigger key={tab.id} value={tab.id} className={TAB_CLASS}>
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab) => (
        <Radix.Content key={tab.id} value={tab.id} className="pt-4">
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
