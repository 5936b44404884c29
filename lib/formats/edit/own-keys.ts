import * as z from "zod";
import { contractSchema } from "../contract";
import { implSchema } from "../impl/schema";
import { isRecord } from "../source/source";
import { changedValue } from "./change";
import { follow, kindOf, type Place } from "./places";

/** What a critic adds to its report is not the person's. */
const EITHER_FORMAT = implSchema.extend({ ...contractSchema.shape, critic_report: z.unknown() });

let known: Map<string, string[]> | undefined;

/** The keys that the formats define, for each kind of map that has fixed ones. */
function keysByKind(schema: unknown, path: string[]): [string, string[]][] {
  if (!isRecord(schema)) return [];
  if (!isRecord(schema.properties)) return keysByKind(schema.items, [...path, "*"]);
  return [
    [path.join("."), Object.keys(schema.properties)],
    ...Object.entries(schema.properties).flatMap(([key, inner]) =>
      keysByKind(inner, [...path, key]),
    ),
  ];
}

/** Whether it is a key that a person added for purposes of their own. */
export function isOwnKey({ path, parent }: Place): boolean {
  known ??= new Map(keysByKind(z.toJSONSchema(EITHER_FORMAT, { io: "input" }), []));
  const key = path.at(-1);
  return typeof key === "string" && !!parent && known.get(kindOf(parent))?.includes(key) === false;
}

/** `after`, with each own key of `before` back on the agent, row or wave that had it. */
export function withOwnKeys(before: unknown, after: unknown): unknown {
  return follow(before, after).reduce((result, place) => {
    const home = place.parent?.twin;
    if (place.twin || !isRecord(home?.value) || !isOwnKey(place)) return result;
    const path = [...home.path, ...place.path.slice(-1)];
    return changedValue(result, { op: "set", path, value: place.value });
  }, after);
}
