import { useStored } from "@/components/diff/use-stored";
import { placeKey, type CommentPlace, type LineComment } from "@/lib/view/gate/comments";
import { useReview } from "./review-context";

const NONE: LineComment[] = [];

interface Comments {
  /** The unsent comments whose workers can be sent them now. */
  comments: LineComment[];
  save(comment: LineComment): void;
  remove(places: CommentPlace[]): void;
}

export function useComments(): Comments {
  const { run, commentable } = useReview();
  const [stored, store] = useStored(`comments:${run}`, NONE);
  const without = (places: CommentPlace[]): LineComment[] => {
    const keys = places.map(placeKey);
    return stored.filter((comment) => !keys.includes(placeKey(comment)));
  };
  return {
    comments: stored.filter(({ owner }) => commentable.includes(owner)),
    save: (comment) => store([...without([comment]), comment]),
    remove: (places) => store(without(places)),
  };
}
