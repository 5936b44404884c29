import {
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Document,
  type Node,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import type { Change } from "./change";
import { printYaml } from "./print";

/** A pair of a map or an item of a list, from its key or dash to its last character. */
interface Member {
  start: number;
  end: number;
  value: Node;
}

/**
 * Makes a change by replacing only the characters that it concerns. It is a best guess, to be
 * verified by reading the result; `undefined` when there is none.
 */
export function splice(text: string, document: Document, change: Change): string | undefined {
  const parent = document.getIn(change.path.slice(0, -1), true);
  const key = change.path.at(-1);
  if (!isCollection(parent) || key === undefined) return undefined;
  const members = membersOf(text, parent);
  const index = isSeq(parent)
    ? Number(key)
    : parent.items.findIndex((pair) => isScalar(pair.key) && String(pair.key.value) === key);
  const edit = parent.flow ? spliceFlow : spliceBlock;
  return members.length > 0 ? edit(text, members, index, change) : undefined;
}

function spliceBlock(
  text: string,
  members: Member[],
  index: number,
  change: Change,
): string | undefined {
  const member = members[index];
  const anchor = member ?? members.at(-1);
  if (!anchor) return undefined;
  const lineStart = text.lastIndexOf("\n", anchor.start) + 1;
  const lineEnd = anchor.end + text.slice(anchor.end).search(/\n|$/);
  const indent = " ".repeat(anchor.start - lineStart);
  if (change.op === "remove") return text.slice(0, lineStart) + text.slice(lineEnd + 1);

  const key = change.path.at(-1);
  const [first, ...rest] = printYaml(
    typeof key === "number" ? [change.value] : { [String(key)]: change.value },
  )
    .replace(/\n$/, "")
    .split("\n");
  const body = rest.map((line) => `\n${line && indent}${line}`).join("");
  if (!member) return replaced(text, lineEnd, lineEnd, `\n${indent}${first}${body}`);
  if (change.op === "insert") {
    return replaced(text, member.start, member.start, `${first}${body}\n${indent}`);
  }
  return replaced(text, member.start, lineEnd, first + commentOf(text, member, lineEnd) + body);
}

/** The comment that ends a member's line, or that follows the `|` of a block of text. */
function commentOf(text: string, { value, end }: Member, lineEnd: number): string {
  const header = /^[|>][-+\d]*([ \t]+#.*)/.exec(text.slice(value.range?.[0], end));
  return header?.[1] ?? text.slice(end, lineEnd).trimEnd();
}

function spliceFlow(
  text: string,
  members: Member[],
  index: number,
  change: Change,
): string | undefined {
  const member = members[index];
  const [first] = members;
  const last = members.at(-1);
  if (!first || !last) return undefined;
  if (change.op === "remove") {
    if (!member) return undefined;
    const next = members[index + 1];
    return next
      ? replaced(text, member.start, next.start, "")
      : replaced(text, members[index - 1]?.end ?? member.start, member.end, "");
  }

  const lineBreak = /\n[ \t]*$/.exec(text.slice(0, first.start))?.[0];
  const isBare = (value: unknown): value is string =>
    typeof value === "string" &&
    /^[\w./-]+$/.test(value) &&
    printYaml(value) === `${value}\n` &&
    /^[a-z]/i.test(text.slice(first.start));
  const print = (value: unknown): string =>
    isBare(value)
      ? value
      : JSON.stringify(value, null, lineBreak ? 2 : 0).replaceAll("\n", lineBreak ?? "");
  if (member && change.op === "set") {
    return replaced(text, member.value.range?.[0] ?? member.start, member.end, print(change.value));
  }
  const key = change.path.at(-1);
  const entry = `${typeof key === "number" ? "" : `${print(key)}: `}${print(change.value)}`;
  const comma = `,${lineBreak ?? " "}`;
  return member
    ? replaced(text, member.start, member.start, entry + comma)
    : replaced(text, last.end, last.end, comma + entry);
}

function membersOf(text: string, parent: YAMLMap | YAMLSeq): Member[] {
  const entries = isMap(parent)
    ? parent.items.map(({ key, value }) => [key, value])
    : parent.items.map((item) => [item, item]);
  return entries.flatMap(([head, value]) => {
    if (!isNode(head) || !isNode(value)) return [];
    const at = head.range?.[0] ?? 0;
    const start = isSeq(parent) && !parent.flow ? text.lastIndexOf("-", at - 1) : at;
    return { start, end: text.slice(0, endOf(value)).trimEnd().length, value };
  });
}

/** A block's own range runs on over the comments that follow it, which belong to what is next. */
export function endOf(node: Node): number {
  if (!isCollection(node) || node.flow) return node.range?.[1] ?? 0;
  const last = isMap(node) ? node.items.at(-1)?.value : node.items.at(-1);
  return isNode(last) ? endOf(last) : (node.range?.[1] ?? 0);
}

function replaced(text: string, start: number, end: number, added: string): string {
  return text.slice(0, start) + added + text.slice(end);
}
