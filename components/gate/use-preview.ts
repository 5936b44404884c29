import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import { fetchJson } from "@/components/ui/use-json";
import type { PreviewState } from "@/lib/view/gate/hands-on";
import { previewUrl } from "@/lib/view/gate/urls";

const POLL_MS = 1_000;

/** The app's log as it grows. The workspace is in no event, so the page looks at it by itself. */
export function usePreviewLog(run: string, { phase, log }: PreviewState): string {
  const router = useRouter();
  const [newer, setNewer] = useState<{ of: string; log: string } | null>(null);

  useEffect(() => {
    // Coming back from an editor or a terminal is when there is something new to show.
    const redraw = (): void => router.refresh();
    window.addEventListener("focus", redraw);
    return () => window.removeEventListener("focus", redraw);
  }, [router]);

  useEffect(() => {
    if (phase === "off") return;
    const leaving = new AbortController();
    const timer = setInterval(async () => {
      const now = await fetchJson<PreviewState>(previewUrl(run), leaving.signal).catch(() => null);
      if (now) setNewer({ of: log, log: now.log });
      if (now && now.phase !== phase) router.refresh();
    }, POLL_MS);
    return () => {
      clearInterval(timer);
      leaving.abort();
    };
  }, [run, phase, log, router]);

  return phase !== "off" && newer?.of === log ? newer.log : log;
}
