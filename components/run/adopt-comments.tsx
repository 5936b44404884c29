"use client";

import { useEffect, useEffectEvent, type ReactNode } from "react";
import { useActions } from "@/components/shell/actions";
import { useAction } from "@/components/ui/use-action";
import { useStored } from "@/components/ui/use-stored";
import type { KeptInBrowser } from "@/lib/pages/comments";

/** Hands over the comments that the first release kept in this browser. */
export function AdoptComments({ run }: { run: string }): ReactNode {
  const [kept, setKept] = useStored<KeptInBrowser | undefined>(`comments:${run}`, undefined);
  const { adoptCommentsAction } = useActions();
  const [, perform] = useAction();
  const adopt = useEffectEvent((comments: KeptInBrowser) =>
    perform(
      () => adoptCommentsAction(run, comments),
      () => setKept(undefined),
    ),
  );
  useEffect(() => {
    if (kept?.length) adopt(kept);
  }, [kept]);
  return null;
}
