// Which part of one version of a plan is which part of the next, wherever it has moved.
import { groupBy } from "../../collections/group-by";
import { isRecord, type Path } from "../source/source";

/** A key of a map or an item of a list. */
export interface Place {
  path: Path;
  value: unknown;
  parent?: Place;
  /** The same thing in the other version, if it is still there. */
  twin?: Place;
}

export const keyOf = (path: Path): string => JSON.stringify(path);

/** The path without its positions, which tells an agent from a row or a file. */
export const kindOf = ({ path }: Place): string =>
  path.map((key) => (typeof key === "number" ? "*" : key)).join(".");

/** What a person would call an item: an agent's id, a file's path, a wave's number. */
export function nameOf({ path, value }: Place): string | undefined {
  if (typeof path.at(-1) !== "number") return undefined;
  if (!isRecord(value)) return path.at(-2) === "files" ? String(value) : undefined;
  if (path.at(-2) === "waves") return `wave ${String(value.number)}`;
  const name = value.id ?? value.name ?? value.file ?? value.file_path;
  return name === undefined ? undefined : String(name);
}

function placesIn(place: Place): Place[] {
  const { path, value } = place;
  const members = Array.isArray(value)
    ? [...value.entries()]
    : isRecord(value)
      ? Object.entries(value)
      : [];
  const inner = members.map(([key, value]) => ({ path: [...path, key], value, parent: place }));
  return [place, ...inner.flatMap(placesIn)];
}

/** What two places must share to be the same thing, the surest sign first. */
const SIGNS: ((place: Place, parent: string | undefined) => unknown[])[] = [
  ({ value }, parent) => [parent, value],
  (place, parent) => [parent, nameOf(place), field(place, "agent") ?? ""],
  (place) => [nameOf(place)],
  // An agent under a new name.
  (place) => [field(place, "task")],
  (place) => [field(place, "files")],
  // An item that has no name, reworded.
  (place, parent) => [
    parent,
    !nameOf(place) && isRecord(place.value) ? Object.values(place.value)[0] : undefined,
  ],
  (place, parent) => [parent, nameOf(place) ? undefined : ""],
];

function field({ value }: Place, key: string): unknown {
  return isRecord(value) ? value[key] : undefined;
}

/** Every place of `before`, the whole first and each part after its parent, paired with its twin. */
export function follow(before: unknown, after: unknown): Place[] {
  const places = placesIn({ path: [], value: before });
  const kinds = new Map<string, [Place[], Place[]]>();
  for (const [side, all] of [places, placesIn({ path: [], value: after })].entries()) {
    for (const place of all) {
      const kind = kindOf(place);
      if (!kinds.has(kind)) kinds.set(kind, [[], []]);
      kinds.get(kind)?.[side]?.push(place);
    }
  }
  for (const [olds, news] of kinds.values()) {
    const isItem = typeof olds[0]?.path.at(-1) === "number";
    for (const sign of isItem ? SIGNS : [(_: Place, parent?: string) => [parent]]) {
      const signOf = (place: Place, parent?: Place): string | undefined => {
        const parts = sign(place, place.parent ? parent && keyOf(parent.path) : "");
        return parts.includes(undefined) ? undefined : JSON.stringify(parts);
      };
      const untaken = news.filter(({ twin }) => !twin);
      const free = groupBy(untaken, (place) => signOf(place, place.parent));
      free.delete(undefined);
      for (const place of olds.filter(({ twin }) => !twin)) {
        place.twin = free.get(signOf(place, place.parent?.twin))?.shift();
        if (place.twin) place.twin.twin = place;
      }
    }
  }
  return places;
}
