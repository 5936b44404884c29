import {
  isAlias,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  stringify,
  type Document,
  type Node,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";

/** Text, or a flat mapping of text and numbers. */
export type Item = string | Record<string, string | number>;

/**
 * Adds `item` to the list at `key` of `map`, creating the list if need be. It splices the text
 * instead of printing the document again, which would rewrap and requote what a person wrote.
 */
export function appendToList(
  text: string,
  document: Document,
  map: YAMLMap,
  key: string,
  item: Item,
): string {
  const pair = map.items.find((entry) => isScalar(entry.key) && entry.key.value === key);
  const list = pair?.value;
  // An anchored list is also someone else's, who would gain the item too.
  if (isSeq(list)) return list.anchor ? text : appendItem(text, list, item);
  if (!isAlias(list) && !isScalar(list)) {
    return pair
      ? text
      : appendEntry(text, map, `${map.flow ? JSON.stringify(key) : key}: ${inline([item])}`);
  }
  const earlier: unknown = isAlias(list) ? list.resolve(document)?.toJS(document) : [];
  const [start, end] = rangeOf(list);
  const [before, after] = [text.slice(0, start), text.slice(end)];
  const items = inline([...(Array.isArray(earlier) ? earlier : []), item]);
  return `${before}${before.endsWith(" ") ? "" : " "}${items}${after.startsWith("#") ? " " : ""}${after}`;
}

function appendItem(text: string, list: YAMLSeq, item: Item): string {
  if (list.flow) return appendEntry(text, list, inline(item));
  const lines = stringify([item], { lineWidth: 0 }).trimEnd();
  return appendEntry(text, list, lines);
}

function appendEntry(text: string, collection: YAMLMap | YAMLSeq, entry: string): string {
  const [start, end] = rangeOf(collection);
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const insert = (at: number, added: string): string => text.slice(0, at) + added + text.slice(at);

  if (!collection.flow) {
    const column = start - (text.lastIndexOf("\n", start) + 1);
    const lines = entry.split("\n").map((line) => `${newline}${" ".repeat(column)}${line}`);
    const lastCharacter = text.slice(0, endOfContent(collection) || end).trimEnd().length;
    return insert(lastCharacter + text.slice(lastCharacter).search(/\r?\n|$/), lines.join(""));
  }
  const last = lastMember(collection);
  if (!last) return insert(start + 1, entry);
  const indent = /\n([ \t]*)/.exec(text.slice(start, rangeOf(last)[0]))?.[1];
  return insert(rangeOf(last)[1], `,${indent === undefined ? " " : newline + indent}${entry}`);
}

function lastMember(collection: YAMLMap | YAMLSeq): Node | undefined {
  return (isMap(collection) ? collection.items.at(-1)?.value : collection.items.at(-1)) as
    Node | undefined;
}

/** A block's own range may run on over the comments that follow it. */
function endOfContent(node: Node | undefined): number {
  if (!node) return 0;
  return isCollection(node) && !node.flow ? endOfContent(lastMember(node)) : rangeOf(node)[1];
}

function rangeOf({ range }: Node): [start: number, end: number] {
  return [range?.[0] ?? 0, range?.[1] ?? 0];
}

/** On one line, as JSON, which is YAML too. */
function inline(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
}
