"use client";

import { CircleStop } from "lucide-react";
import type { ReactNode } from "react";
import { useActions } from "@/components/shell/actions";
import { scoutStampUrl } from "@/lib/view/urls";
import { useOutdated } from "../shell/use-outdated";
import { ActionButton } from "../ui/action-button";

/** Keeps the page up to date for as long as there is something to stop. */
export function LiveControls({ scout, stamp }: { scout: string; stamp: string }): ReactNode {
  const { stopScoutAction } = useActions();
  useOutdated(scoutStampUrl(scout), stamp, { follow: true });
  return (
    <ActionButton variant="danger" action={() => stopScoutAction(scout)}>
      <CircleStop aria-hidden />
      Stop
    </ActionButton>
  );
}
