import { useUnsentNote } from "@/components/conversation/use-unsent";
import { useReview } from "./review-context";

/** What has been typed for a worker. It lasts until it is sent, or cancelled. */
export function useRetryNote(node: string): ReturnType<typeof useUnsentNote> {
  return useUnsentNote(useReview().run, node);
}
