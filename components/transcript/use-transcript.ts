import { useEffect, useState } from "react";
import { fetchJson } from "@/components/ui/use-json";
import { extend, nextRead, type Slice } from "@/lib/view/gate/transcript-window";
import { transcriptUrl } from "@/lib/view/gate/urls";

const POLL_MS = 700;

export interface Position {
  offset: number;
  /** Whether to keep reading while the worker writes. */
  following: boolean;
}

interface TranscriptWindow {
  slices: Slice[];
  error: string | null;
  goTo(position: Position): void;
}

export function useTranscript(run: string, node: string, attempt: number): TranscriptWindow {
  const [position, goTo] = useState<Position>({ offset: 0, following: true });
  const [slices, setSlices] = useState<Slice[]>([]);
  const [error, setError] = useState<string | null>(null);

  useEffect(() => {
    const leaving = new AbortController();
    let timer: number | undefined;
    const read = async (offset: number, held: Slice[]): Promise<void> => {
      try {
        const slice = await fetchJson<Slice>(
          transcriptUrl(run, node, attempt, offset),
          leaving.signal,
        );
        if (leaving.signal.aborted) return;
        const kept = extend(held.at(-1)?.next === offset ? held : [], slice);
        setSlices(kept);
        setError(null);
        const next = nextRead(slice, position.following);
        if (next !== null) timer = window.setTimeout(read, POLL_MS, next, kept);
      } catch (failure) {
        if (!leaving.signal.aborted) setError((failure as Error).message);
      }
    };
    void read(position.offset, []);
    return () => {
      leaving.abort();
      clearTimeout(timer);
    };
  }, [run, node, attempt, position]);

  return { slices, error, goTo };
}
