"use client";

import { useRouter } from "next/navigation";
import { useEffect, useState, useSyncExternalStore, useTransition, type ReactNode } from "react";
import { eventsUrl } from "@/lib/view/urls";
import { MarkLabel } from "../ui/mark-label";

const HIDDEN_POLL_MS = 3_000;

function onVisibilityChange(onChange: () => void): () => void {
  document.addEventListener("visibilitychange", onChange);
  return () => document.removeEventListener("visibilitychange", onChange);
}

/** Draws the page again whenever the run's log has grown past `seq`. */
export function LiveRefresh({ run, seq }: { run: string; seq: number }): ReactNode {
  const router = useRouter();
  const hidden = useSyncExternalStore(
    onVisibilityChange,
    () => document.hidden,
    () => false,
  );
  const [latest, setLatest] = useState(seq);
  const [connected, setConnected] = useState(true);
  const [refreshing, startRefresh] = useTransition();

  useEffect(() => {
    let source: EventSource;
    let timer: ReturnType<typeof setTimeout>;
    const listen = (): void => {
      source = new EventSource(eventsUrl(run));
      source.onerror = () => setConnected(false);
      source.onmessage = ({ data }: MessageEvent<string>) => {
        setConnected(true);
        setLatest((JSON.parse(data) as { seq: number }).seq);
        // A browser opens six connections to a host at most, so tabs in the background hold none.
        if (!hidden) return;
        source.close();
        timer = setTimeout(listen, HIDDEN_POLL_MS);
      };
    };
    listen();
    return () => {
      source.close();
      clearTimeout(timer);
    };
  }, [run, hidden]);

  // One drawing at a time: the next shows every event that has come meanwhile.
  const due = connected && !refreshing && latest > seq;
  useEffect(() => {
    if (due) startRefresh(() => router.refresh());
  }, [due, router]);

  return (
    <output>
      {!connected && (
        <MarkLabel mark={{ label: "Not live: reconnecting", tone: "warn", glyph: "unplugged" }} />
      )}
    </output>
  );
}
