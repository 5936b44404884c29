import { useMemo, useSyncExternalStore } from "react";
import type { MeterView } from "@/lib/view/meter";
import type { Pulse } from "@/lib/view/pulse";
import type { Face, Scene } from "@/lib/view/scene";

/** The run that a page was drawn from, and how long its log was then. */
export interface Drawn {
  run: string;
  seq: number;
}

interface Heard extends Drawn {
  meters: MeterView[];
  faces: ReadonlyMap<string, { seq: number; face: Face }>;
}

let heard: Heard | null = null;
const listeners = new Set<() => void>();

export function hear(run: string, { seq, meters, faces }: Pulse): void {
  const known = new Map(heard?.run === run ? heard.faces : []);
  for (const face of faces) known.set(face.id, { seq, face });
  heard = { run, seq, meters, faces: known };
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
    const faces = scene.faces.map((face) => {
      const latest = newer?.faces.get(face.id);
      return latest && latest.seq > drawn.seq ? latest.face : face;
    });
    return { ...scene, faces };
  }, [scene, newer, drawn.seq]);
}
