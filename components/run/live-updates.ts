import { useMemo, useSyncExternalStore } from "react";
import type { LiveUpdate } from "@/lib/view/live-update";
import type { MeterView } from "@/lib/view/meter";
import type { NodeCard, Scene } from "@/lib/view/scene";

/** The run that a page was drawn from, and how long its log was then. */
export interface Drawn {
  run: string;
  seq: number;
}

interface Heard extends Drawn {
  meters: MeterView[];
  cards: ReadonlyMap<string, { seq: number; card: NodeCard }>;
}

let heard: Heard | null = null;
const listeners = new Set<() => void>();

export function hear(run: string, { seq, meters, cards }: LiveUpdate): void {
  const known = new Map(heard?.run === run ? heard.cards : []);
  for (const card of cards) known.set(card.id, { seq, card });
  heard = { run, seq, meters, cards: known };
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function useNewerThan({ run, seq }: Drawn): Heard | null {
  return useSyncExternalStore(
    subscribe,
    () => (heard?.run === run && heard.seq > seq ? heard : null),
    () => null,
  );
}

export function useLiveMeters(drawn: Drawn, meters: MeterView[]): MeterView[] {
  return useNewerThan(drawn)?.meters ?? meters;
}

export function useLiveScene(drawn: Drawn, scene: Scene): Scene {
  const newer = useNewerThan(drawn);
  return useMemo(() => {
    const cards = scene.cards.map((card) => {
      const latest = newer?.cards.get(card.id);
      return latest && latest.seq > drawn.seq ? latest.card : card;
    });
    return { ...scene, cards };
  }, [scene, newer, drawn.seq]);
}
