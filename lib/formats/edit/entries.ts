import { isRecord, type Path } from "../source/source";
import { Uneditable } from "./apply-change";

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
