"use client";

import { useRouter, useSearchParams, useSelectedLayoutSegment } from "next/navigation";
import { useEffect, useState, useSyncExternalStore, useTransition, type ReactNode } from "react";
import type { LiveUpdate } from "@/lib/view/live-update";
import { eventsUrl } from "@/lib/view/urls";
import { MarkLabel } from "../ui/mark-label";
import { hear } from "./live-updates";

/** Where only spend has changed, the page is drawn at most this often. */
const SPEND_REST_MS = 500;
const HIDDEN_POLL_MS = 3_000;

function onVisibilityChange(onChange: () => void): () => void {
  document.addEventListener("visibilitychange", onChange);
  return () => document.removeEventListener("visibilitychange", onChange);
}

/** Listens to the run, and draws the page again when its log has grown past `seq`. */
export function LiveRefresh({ run, seq }: { run: string; seq: number }): ReactNode {
  const router = useRouter();
  const hidden = useSyncExternalStore(
    onVisibilityChange,
    () => document.hidden,
    () => false,
  );
  const [latest, setLatest] = useState({ seq, redrawAt: seq });
  const [tab, query] = [useSelectedLayoutSegment(), useSearchParams()];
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
        const update = JSON.parse(data) as LiveUpdate;
        hear(run, update);
        setLatest(update);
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

  // LiveUpdates keep the graph and its meters current. Details and the other tabs need a drawing.
  const showsOnlyLiveUpdates = tab === null && !query.has("node");
  const urgent = latest.redrawAt > seq;
  const due = connected && !refreshing && (urgent || (latest.seq > seq && !showsOnlyLiveUpdates));
  useEffect(() => {
    if (!due) return;
    const redraw = (): void => startRefresh(() => router.refresh());
    const timer = setTimeout(redraw, urgent ? 0 : SPEND_REST_MS);
    return () => clearTimeout(timer);
  }, [due, urgent, router]);

  return (
    <output>
      {!connected && (
        <MarkLabel mark={{ label: "Not live: reconnecting", tone: "warn", glyph: "unplugged" }} />
      )}
    </output>
  );
}
