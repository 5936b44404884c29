import { useMemo, useSyncExternalStore } from "react";

const listeners = new Set<() => void>();
/** Holds what the browser's storage would not take, until the tab closes. */
const unsaved = new Map<string, string | undefined>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  window.addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    window.removeEventListener("storage", listener);
  };
}

function read(key: string): string | null {
  try {
    return unsaved.has(key) ? (unsaved.get(key) ?? null) : localStorage.getItem(key);
  } catch {
    return null;
  }
}

function write(key: string, text: string | undefined): void {
  try {
    if (text === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  listeners.forEach((listener) => listener());
}

/**
 * State that outlives a reload and is shared between tabs. `initial` must be a constant, and
 * setting `undefined` returns to it.
 */
export function useStored<Value>(
  name: string,
  initial: Value,
): [Value, (value: Value | ((latest: Value) => Value)) => void] {
  const key = `wavegate:${name}`;
  const text = useSyncExternalStore(
    subscribe,
    () => read(key),
    () => null,
  );
  const value = useMemo(() => parse(text, initial), [text, initial]);
  return [
    value,
    (next) =>
      write(key, JSON.stringify(next instanceof Function ? next(parse(read(key), initial)) : next)),
  ];
}

function parse<Value>(text: string | null, initial: Value): Value {
  return text === null ? initial : (JSON.parse(text) as Value);
}

/** How many of `marks` are set. A reader is drawn again only when its own count changes. */
export function useMarks(
  name: string,
  marks: string[],
): [count: number, set: (on: boolean) => void] {
  const key = `wavegate:${name}`;
  const count = useSyncExternalStore(
    subscribe,
    () => marks.filter((mark) => marksAt(key).has(mark)).length,
    () => 0,
  );
  const set = (on: boolean): void => {
    const others = [...marksAt(key)].filter((mark) => !marks.includes(mark));
    write(key, JSON.stringify(on ? [...others, ...marks] : others));
  };
  return [count, set];
}

const parsed = new Map<string, { text: string; marks: Set<string> }>();

function marksAt(key: string): Set<string> {
  const text = read(key) ?? "[]";
  const known = parsed.get(key);
  if (known?.text === text) return known.marks;
  const marks = new Set(JSON.parse(text) as string[]);
  parsed.set(key, { text, marks });
  return marks;
}
