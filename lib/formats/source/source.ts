/** The keys and indexes that lead to a value. */
export type Path = readonly (string | number)[];

/** Where a value stands in its file, and where its members do. */
export interface Place {
  line: number;
  members?: Map<string | number, Place>;
}

/** A parsed file that still knows its lines. */
export interface Source {
  value: unknown;
  place: Place;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The part of a source at `path`. A missing part has the line of what should hold it. */
export function partOf(source: Source, path: Path): Source {
  return path.reduce<Source>(({ value, place }, key) => {
    const holds = typeof value === "object" && value !== null && Object.hasOwn(value, key);
    return {
      value: holds ? Reflect.get(value, key) : undefined,
      place: place.members?.get(key) ?? { line: place.line },
    };
  }, source);
}
