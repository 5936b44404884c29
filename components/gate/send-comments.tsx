"use client";

import { ChevronDown, Send, X } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { useActions } from "@/components/shell/actions";
import { ActionButton } from "@/components/ui/action-button";
import { Button } from "@/components/ui/button";
import { DecisionButton } from "@/components/ui/decision-button";
import { Mono } from "@/components/ui/mono";
import { plural } from "@/lib/view/format";
import { placeName } from "@/lib/view/gate/comments";
import { useComments } from "./comments-context";
import { useReview } from "./review-context";

export function SendComments({ count }: { count: number }): ReactNode {
  const { run, revision } = useReview();
  return (
    <div className="flex gap-px max-lg:fixed max-lg:right-4 max-lg:bottom-4 max-lg:z-30">
      <DecisionButton
        {...{ run, revision }}
        request={{ kind: "send" }}
        variant="primary"
        className="rounded-r-none"
      >
        <Send aria-hidden />
        Send {plural(count, "comment")}
      </DecisionButton>
      <Popover.Root>
        <Popover.Trigger asChild>
          <Button
            variant="primary"
            size="icon"
            className="rounded-l-none"
            aria-label="List unsent comments"
          >
            <ChevronDown aria-hidden />
          </Button>
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            align="end"
            sideOffset={6}
            collisionPadding={16}
            aria-label="Unsent comments"
            className="z-40 max-h-96 w-96 max-w-[calc(100vw-2rem)] divide-y overflow-y-auto rounded-xl border bg-surface shadow-float"
          >
            <p className="px-3 py-2 text-xs text-faint">
              Each worker gets its own comments, and carries on from its work.
            </p>
            <UnsentList deletes />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
    </div>
  );
}

export function UnsentList({ deletes }: { deletes?: boolean }): ReactNode {
  const { run } = useReview();
  const { commentAction } = useActions();
  const unsent = useComments().comments.filter(({ aside }) => !aside);
  return unsent.map((comment) => (
    <div key={comment.id} className="flex items-start gap-2 py-2 pr-1.5 pl-3">
      <div className="min-w-0 flex-1">
        <p className="text-xs text-faint">
          To <strong className="font-medium text-ink">{comment.node}</strong> ·{" "}
          <Mono>{comment.label}</Mono>, {placeName(comment)}
          {comment.outdated && " · outdated"}
        </p>
        <p className="line-clamp-3 wrap-anywhere whitespace-pre-wrap">{comment.text}</p>
      </div>
      {deletes && (
        <ActionButton
          variant="ghost"
          size="icon"
          aria-label="Delete comment"
          action={() => commentAction(run, { delete: [comment.id] })}
        >
          <X aria-hidden />
        </ActionButton>
      )}
    </div>
  ));
}
