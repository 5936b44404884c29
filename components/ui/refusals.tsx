"use client";

import { X } from "lucide-react";
import { createContext, useContext, useState, type ReactNode } from "react";
import { Button } from "./button";
import { GlyphIcon } from "./glyph";

type ShowRefusal = (message: string | null) => void;

const RefusalContext = createContext<ShowRefusal>(() => {});

export function useShowRefusal(): ShowRefusal {
  return useContext(RefusalContext);
}

/** Shows why an action was refused. It lives above the page, which may no longer have the button. */
export function Refusals({ place, children }: { place: string; children: ReactNode }): ReactNode {
  const [message, setMessage] = useState<string | null>(null);
  // It is about the page on which it was given, and does not follow to another.
  const [givenAt, setGivenAt] = useState(place);
  if (givenAt !== place) {
    setGivenAt(place);
    setMessage(null);
  }
  return (
    <RefusalContext value={setMessage}>
      {children}
      {message && (
        <div
          role="alert"
          className="fixed inset-x-4 bottom-4 z-50 mx-auto flex max-w-xl items-start gap-2.5 rounded-xl border border-danger/40 bg-surface py-2 pr-2 pl-4 shadow-float"
        >
          <GlyphIcon glyph="alert" className="mt-2.5 text-danger" />
          <p className="max-h-60 min-w-0 flex-1 overflow-y-auto py-1.5 wrap-anywhere whitespace-pre-wrap">
            {message}
          </p>
          <Button variant="ghost" size="icon" aria-label="Dismiss" onClick={() => setMessage(null)}>
            <X />
          </Button>
        </div>
      )}
    </RefusalContext>
  );
}
