"use client";

import { ChevronDown, Send, X } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Mono } from "@/components/ui/mono";
import { plural } from "@/lib/view/format";
import { placeKey, placeName, retriesFor } from "@/lib/view/gate/comments";
import { useDecide } from "./review-context";
import { useComments } from "./use-comments";

export function SendComments(): ReactNode {
  const { comments, remove } = useComments();
  const [pending, decide] = useDecide();
  return (
    <div className="flex gap-px max-lg:fixed max-lg:right-4 max-lg:bottom-4 max-lg:z-30">
      <Button
        variant="primary"
        className="rounded-r-none"
        disabled={pending}
        onClick={() =>
          decide({ kind: "retry", retries: retriesFor(comments) }, () => remove(comments))
        }
      >
        <Send aria-hidden />
        Send {plural(comments.length, "comment")}
      </Button>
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
            {comments.map((comment) => (
              <div key={placeKey(comment)} className="flex items-start gap-2 py-2 pr-1.5 pl-3">
                <div className="min-w-0 flex-1">
                  <p className="text-xs text-faint">
                    To <strong className="font-medium text-ink">{comment.owner}</strong> ·{" "}
                    <Mono>{comment.label}</Mono>, {placeName(comment)}
                  </p>
                  <p className="line-clamp-3 wrap-anywhere whitespace-pre-wrap">{comment.text}</p>
                </div>
                <Button
                  variant="ghost"
                  size="icon"
                  aria-label="Delete comment"
                  onClick={() => remove([comment])}
                >
                  <X aria-hidden />
                </Button>
              </div>
            ))}
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
    </div>
  );
}
