import { useTransition } from "react";
import { useShowRefusal } from "./refusals";

export type Action = () => Promise<{ error?: string } | void>;

const FAILED = "The dashboard did not complete that. Check that Wavegate is still running.";

/** Runs server actions, and shows their refusals. */
export function useAction(): [pending: boolean, perform: (action: Action) => void] {
  const [pending, startTransition] = useTransition();
  const showRefusal = useShowRefusal();
  const perform = (action: Action): void => {
    showRefusal(null);
    startTransition(async () => {
      const result = await action().catch(() => ({ error: FAILED }));
      if (result?.error) showRefusal(result.error);
    });
  };
  return [pending, perform];
}
