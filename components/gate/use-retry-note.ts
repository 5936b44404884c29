import { useStored } from "@/components/diff/use-stored";
import { useReview } from "./review-context";

export interface RetryNote {
  note: string;
  model: string;
  /** It was typed under the worker's changes, rather than under a surprise. */
  quiet: boolean;
}

/** What has been typed for a worker's retry. It lasts until that is asked for, or cancelled. */
export function useRetryNote(node: string): [RetryNote | undefined, (typed?: RetryNote) => void] {
  return useStored<RetryNote | undefined>(`note:${useReview().run}:${node}`, undefined);
}
