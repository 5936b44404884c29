"use client";

import { MessageSquareText, Pencil, Split } from "lucide-react";
import { Popover } from "radix-ui";
import { useState, type ReactNode } from "react";
import { useActions } from "@/components/shell/actions";
import type { ScoutSubject, ScoutForm } from "@/lib/pages/scout-request";
import type { Plan } from "@/lib/plan/plan";
import { amendUrl, editUrl, parallelUrl } from "@/lib/view/urls";
import { Button } from "../ui/button";
import { ButtonLink } from "../ui/link";
import { useAction } from "../ui/use-action";
import { useHydrated } from "../ui/use-hydrated";
import { RequestForm } from "./request-form";

interface ReviseToolsProps {
  subject: Exclude<ScoutSubject, { kind: "new" }>;
  format: Plan["format"] | undefined;
  /** It is a list with open tasks. */
  canBeParallel?: boolean;
}

/** The two ways from a review to a better plan: by hand, or through the scout. */
export function ReviseTools({ subject, format, canBeParallel }: ReviseToolsProps): ReactNode {
  const href =
    subject.kind === "run" ? amendUrl(subject.id) : editUrl(subject.repoDir, subject.file);
  const list =
    subject.kind === "run" ? { run: subject.id } : { repo: subject.repoDir, from: subject.file };
  const link = (to: string, label: string, icon: ReactNode): ReactNode => (
    <ButtonLink href={to} title={label} className="max-md:px-2">
      {icon}
      <span className="max-md:sr-only">{label}</span>
    </ButtonLink>
  );
  const isFolder = format === "gsd" && subject.kind === "file";
  return (
    <>
      {!isFolder && link(href, "Edit", <Pencil aria-hidden />)}
      {canBeParallel && link(parallelUrl(list), "Make it parallel", <Split aria-hidden />)}
      {(format === "impl" || format === "contract") && (
        <RequestChanges subject={subject} format={format} />
      )}
    </>
  );
}

function RequestChanges({ subject, format }: ReviseToolsProps): ReactNode {
  const hydrated = useHydrated();
  const { scoutFormAction } = useActions();
  const [pending, perform] = useAction();
  // Read on opening, since the scout's worker and ceilings are not the plan's.
  const [form, setForm] = useState<ScoutForm | null>(null);
  const open = (): void =>
    perform(async () => {
      const result = await scoutFormAction(subject);
      return "error" in result ? result : setForm(result);
    });
  return (
    <Popover.Root open={form !== null} onOpenChange={(opens) => (opens ? open() : setForm(null))}>
      <Popover.Trigger asChild>
        <Button
          title="Request changes"
          aria-busy={pending}
          disabled={!hydrated}
          className="max-md:px-2"
        >
          <MessageSquareText aria-hidden />
          <span className="max-md:sr-only">Request changes</span>
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label="Request changes"
          align="end"
          sideOffset={8}
          collisionPadding={12}
          className="z-40 max-h-(--radix-popover-content-available-height) w-[min(36rem,calc(100vw-1.5rem))] overflow-y-auto rounded-xl border border-line-strong bg-surface p-4 shadow-float"
        >
          {form && <RequestForm subject={subject} form={form} offersCritic={format === "impl"} />}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
