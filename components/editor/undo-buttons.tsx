"use client";

import { Redo2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { PlanChanges } from "@/lib/pages/revisions";
import { useActions } from "../shell/actions";
import { ActionButton } from "../ui/action-button";

export function UndoButtons({ undo, redo }: Pick<PlanChanges, "undo" | "redo">): ReactNode {
  const { undoAction } = useActions();
  // Both stay in place, so that the second half of a double click cannot land on the other.
  return (
    <>
      <ActionButton size="sm" disabled={!undo} action={async () => undo && undoAction(undo)}>
        <Undo2 aria-hidden />
        Undo
      </ActionButton>
      {(redo || (undo && "file" in undo)) && (
        <ActionButton size="sm" disabled={!redo} action={async () => redo && undoAction(redo)}>
          <Redo2 aria-hidden />
          Redo
        </ActionButton>
      )}
    </>
  );
}
