import { useSyncExternalStore } from "react";

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** What a person is writing to a node. It outlives its box, which goes when the node moves on. */
export function useUnsent(run: string, node: string): [string, (text: string) => void] {
  const key = `wavegate unsent ${run} ${node}`;
  const text = useSyncExternalStore(
    subscribe,
    () => sessionStorage.getItem(key) ?? "",
    () => "",
  );
  const setText = (next: string): void => {
    if (next) sessionStorage.setItem(key, next);
    else sessionStorage.removeItem(key);
    listeners.forEach((listener) => listener());
  };
  return [text, setText];
}
