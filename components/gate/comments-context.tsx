"use client";

import { createContext, useContext, useMemo, useState, type ReactNode } from "react";
import { useStored } from "@/components/ui/use-stored";
import { threadsOf, type CommentsView, type Draft, type Thread } from "@/lib/view/gate/comments";
import type { ChangeGroup } from "@/lib/view/gate/gate";
import { useReview } from "./review-context";

const NONE: Draft[] = [];

interface Comments extends CommentsView {
  threads: Thread[];
  open(draft: Draft): void;
  /** Something has been typed in it, so it comes back with the page. */
  keep(draft: Draft): void;
  close(draft: Draft): void;
}

const Context = createContext<Comments | null>(null);

export function CommentsProvider({
  view,
  groups,
  children,
}: {
  view: CommentsView;
  groups: ChangeGroup[];
  children: ReactNode;
}): ReactNode {
  const [typed, setTyped] = useStored(`drafts:${useReview().run}`, NONE);
  const [opened, setOpened] = useState(NONE);
  const threads = useMemo(
    () => threadsOf(view.comments, [...typed, ...opened], groups),
    [view, typed, opened, groups],
  );
  const without = (drafts: Draft[], { key }: Draft): Draft[] =>
    drafts.filter((other) => other.key !== key);
  const value: Comments = {
    ...view,
    threads,
    open: (draft) => setOpened((all) => [...without(all, draft), draft]),
    keep(draft) {
      if (!typed.some(({ key }) => key === draft.key)) setTyped([...typed, draft]);
    },
    close(draft) {
      setOpened((all) => without(all, draft));
      setTyped((all) => without(all, draft));
    },
  };
  return <Context value={value}>{children}</Context>;
}

export function useComments(): Comments {
  const comments = useContext(Context);
  if (!comments) throw new Error("This component belongs inside the gate page.");
  return comments;
}
