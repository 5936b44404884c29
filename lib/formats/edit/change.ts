import { isRecord, type Path } from "../source/source";

/** One change to a plan's value. `insert` puts an item into a list, before the index in `path`. */
export type Change =
  { op: "set" | "insert"; path: Path; value: unknown } | { op: "remove"; path: Path };

/** What `root` would be after the change. */
export function changedValue(root: unknown, change: Change): unknown {
  const [key, ...rest] = change.path;
  if (key === undefined) return change.op === "remove" ? undefined : change.value;
  const inner = (value: unknown): unknown => changedValue(value, { ...change, path: rest });
  const here = rest.length === 0 ? change.op : "set";

  if (typeof key === "number") {
    const list: unknown[] = Array.isArray(root) ? root : [];
    if (here === "remove") return list.toSpliced(key, 1);
    return list.toSpliced(key, here === "insert" ? 0 : 1, inner(list[key]));
  }
  const map = isRecord(root) ? root : {};
  if (here !== "remove") return { ...map, [key]: inner(map[key]) };
  return Object.fromEntries(Object.entries(map).filter(([name]) => name !== key));
}

/** Equal as JSON, whatever the order of keys. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  }
  if (!isRecord(a) || !isRecord(b)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}
