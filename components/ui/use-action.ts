import { useTransition } from "react";
import { useShowRefusal } from "./refusals";

export type Action = () => Promise<{ error?: string } | void>;

const FAILED = "The dashboard did not complete that. Check that Wavegate is still running.";

/** `accepted` runs only if the action is not refused, so a refusal loses nothing that was typed. */
type Perform = (action: Action, accepted?: () => void) => void;

/** Runs server actions, and shows their refusals. */
export function useAction(): [pending: boolean, perform: Perform] {
  const [pending, startTransition] = useTransition();
  const showRefusal = useShowRefusal();
  const perform: Perform = (action, accepted) => {
    showRefusal(null);
    startTransition(async () => {
      const result = await action().catch(() => ({ error: FAILED }));
      if (result?.error) showRefusal(result.error);
      else accepted?.();
    });
  };
  return [pending, perform];
}
