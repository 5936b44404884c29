"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { DecisionRequest } from "@/lib/control/decide";
import { useDecide } from "./review-context";

interface ConfirmProps {
  request: DecisionRequest;
  danger?: boolean;
  disabled?: boolean;
  /** For a decision that can be refused after it is taken, and is then tried again from here. */
  staysOpen?: boolean;
  close(): void;
  children: ReactNode;
}

/** The last row of a panel: its decision, and the way back. */
export function Confirm({
  request,
  danger,
  disabled,
  staysOpen,
  close,
  children,
}: ConfirmProps): ReactNode {
  const [pending, decide] = useDecide();
  return (
    <div className="flex flex-wrap gap-2">
      <Button
        size="sm"
        variant={danger ? "danger" : "primary"}
        className="max-w-full"
        disabled={pending || disabled}
        onClick={() => decide(request, staysOpen ? undefined : close)}
      >
        <span className="truncate">{children}</span>
      </Button>
      <Button size="sm" variant="ghost" onClick={close}>
        Cancel
      </Button>
    </div>
  );
}
