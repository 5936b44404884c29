"use client";

import { AlertDialog } from "radix-ui";
import { useState, type ReactNode } from "react";
import { ActionsProvider, useActions, type Actions } from "@/components/shell/actions";
import { Button } from "@/components/ui/button";
import { useAction } from "@/components/ui/use-action";
import type { DecisionRequest } from "@/lib/control/decide";
import { plural } from "@/lib/view/format";
import { useComments } from "./comments-context";
import { useReview } from "./review-context";
import { UnsentList } from "./send-comments";

interface Held {
  request: DecisionRequest & { kind: "continue" | "land" };
  revision: number;
}

/** Holds back every button that would pass the gate, until the person has seen what is unsent. */
export function UnsentGuard({ children }: { children: ReactNode }): ReactNode {
  const actions = useActions();
  const { run } = useReview();
  const { comments, canSend } = useComments();
  const [held, hold] = useState<Held | null>(null);
  const [, perform] = useAction();
  const count = comments.filter(({ aside }) => !aside).length;

  const decideAction: Actions["decideAction"] = async (id, request, revision) => {
    if (count === 0 || (request.kind !== "continue" && request.kind !== "land")) {
      return actions.decideAction(id, request, revision);
    }
    hold({ request, revision });
    return {};
  };
  const choice = (request: DecisionRequest, label: string, primary?: boolean): ReactNode => (
    <AlertDialog.Action asChild>
      <Button
        variant={primary ? "primary" : "secondary"}
        onClick={() => held && perform(() => actions.decideAction(run, request, held.revision))}
      >
        {label}
      </Button>
    </AlertDialog.Action>
  );
  return (
    <ActionsProvider value={{ ...actions, decideAction }}>
      {children}
      {held && (
        <AlertDialog.Root open onOpenChange={() => hold(null)}>
          <AlertDialog.Portal>
            <div className="pointer-events-auto fixed inset-0 z-40 bg-[rgb(0_0_0/0.4)]" />
            <AlertDialog.Content
              aria-modal
              className="fixed inset-x-4 top-[15dvh] z-40 mx-auto flex max-h-[75dvh] max-w-lg flex-col rounded-xl border bg-surface shadow-float outline-none"
            >
              <div className="space-y-1 p-4">
                <AlertDialog.Title className="text-base font-semibold tracking-tight">
                  {plural(count, "comment has", "comments have")} not been sent
                </AlertDialog.Title>
                <AlertDialog.Description className="text-muted">
                  {held.request.kind === "land"
                    ? "The work would land as it is. Your comments stay with the run."
                    : "The next wave would build on the work as it is. You can still send them at a later gate."}
                </AlertDialog.Description>
              </div>
              <div className="divide-y overflow-y-auto border-y *:pl-4">
                <UnsentList />
              </div>
              <div className="flex flex-wrap justify-end gap-2 p-4">
                <AlertDialog.Cancel asChild>
                  <Button variant="ghost">Cancel</Button>
                </AlertDialog.Cancel>
                {choice(
                  { ...held.request, withoutSending: true },
                  `${held.request.kind === "land" ? "Land" : "Continue"} without sending`,
                )}
                {canSend && choice({ kind: "send" }, `Send ${plural(count, "comment")}`, true)}
              </div>
            </AlertDialog.Content>
          </AlertDialog.Portal>
        </AlertDialog.Root>
      )}
    </ActionsProvider>
  );
}
