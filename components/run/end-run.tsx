"use client";

import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "../ui/button";
import { DecisionButton } from "../ui/decision-button";
import { useHydrated } from "../ui/use-hydrated";

/** Asks first, as the Review tab does. */
export function EndRun({ run, revision }: { run: string; revision: number }): ReactNode {
  const hydrated = useHydrated();
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button variant="ghost" disabled={!hydrated}>
          End run
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label="End the run"
          align="end"
          sideOffset={8}
          collisionPadding={12}
          className="z-40 w-72 space-y-2.5 rounded-xl border border-line-strong bg-surface p-3 shadow-float"
        >
          <p className="text-muted">
            No more waves run. What has merged and passed its checks can still land.
          </p>
          <div className="flex gap-2">
            <DecisionButton
              size="sm"
              variant="danger"
              {...{ run, revision }}
              request={{ kind: "end" }}
            >
              End the run
            </DecisionButton>
            <Popover.Close asChild>
              <Button size="sm" variant="ghost">
                Cancel
              </Button>
            </Popover.Close>
          </div>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
