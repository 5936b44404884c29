"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useActions } from "@/components/shell/actions";
import { startedUrl } from "@/lib/view/urls";
import { ActionButton } from "../ui/action-button";

/** The way on from "not suitable". It leads to a review, so nothing starts yet. */
export function OneWorker({ scout, isList }: { scout: string; isList: boolean }): ReactNode {
  const router = useRouter();
  const { doScoutsTaskAction } = useActions();
  const action = async (): Promise<{ error: string } | void> => {
    const result = await doScoutsTaskAction(scout);
    return "error" in result ? result : router.push(startedUrl(result));
  };
  return (
    <ActionButton variant="primary" action={action}>
      {isList ? "Run the list as written" : "Give it to one worker"}
    </ActionButton>
  );
}
