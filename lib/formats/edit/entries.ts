import { isRecord, type Path } from "../source/source";
import { Uneditable } from "./apply-change";
import type { Change } from "./change";

/** A map in a plan's value, and the path to it. */
export interface Entry {
  at: Path;
  value: Record<string, unknown>;
}

export function entriesIn({ at, value }: Entry, key: string): Entry[] {
  const list: unknown = value[key];
  return (Array.isArray(list) ? list : []).flatMap((item: unknown, index) =>
    isRecord(item) ? { at: [...at, key, index], value: item } : [],
  );
}

export function agentIn(root: Entry, id: string): Entry {
  const found =
    entriesIn(root, "waves")
      .flatMap((wave) => entriesIn(wave, "agents"))
      .find(({ value }) => String(value.id).trim() === id) ??
    entriesIn(root, "tasks").find(({ value }) => String(value.name).trim() === id);
  if (!found) throw new Uneditable(`The plan has no agent named ${id}.`);
  return found;
}

export function listIn({ value }: Entry, key: string): unknown[] {
  return Array.isArray(value[key]) ? value[key] : [];
}

export function append(entry: Entry, key: string, item: unknown): Change {
  const { length } = listIn(entry, key);
  return length > 0
    ? { op: "insert", path: [...entry.at, key, length], value: item }
    : { op: "set", path: [...entry.at, key], value: [item] };
}

/** The last goes first, so that the positions of the others hold. */
export function removeFrom(entry: Entry, key: string, goes: (item: unknown) => boolean): Change[] {
  const list = listIn(entry, key);
  const path = [...entry.at, key];
  if (list.length > 0 && list.every(goes)) return [{ op: "set", path, value: [] }];
  return list
    .flatMap((item, at): Change[] => (goes(item) ? [{ op: "remove", path: [...path, at] }] : []))
    .reverse();
}
