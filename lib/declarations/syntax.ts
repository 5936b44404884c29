// What the languages share in reading a syntax tree.
import type { Node } from "@vscode/tree-sitter-wasm";
import type { Declaration, Forward } from "./declaration";

export type { Node };
type Maybe = Node | null | undefined;

export interface Grammar {
  declarations(root: Node, path: string): Declaration[];
  forwards?(root: Node): Forward[];
  /** A line of a contract at which a declaration may begin. */
  opening: RegExp;
  /** Completes what plans leave out, such as a body. It keeps every line where it is. */
  complete?(code: string): string;
  /** What goes around a member that a contract gives alone. */
  holders: [before: string, after: string][];
}

const isComment = (node: Node): boolean => node.type.endsWith("comment");

export function children(node: Maybe): Node[] {
  return (node?.children ?? []).filter((child): child is Node => !!child && !isComment(child));
}

export function named(node: Maybe, type?: RegExp): Node[] {
  return children(node).filter((child) => child.isNamed && (!type || type.test(child.type)));
}

export function field(node: Maybe, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

export function fields(node: Node, name: string): Node[] {
  return node.childrenForFieldName(name).filter((child): child is Node => !!child?.isNamed);
}

export function has(node: Maybe, token: string): boolean {
  return children(node).some(({ type }) => type === token);
}

/** Spells a node in one way. `rewrite` gives the spelling of what a language can say in several. */
export type Spell = (node: Maybe) => string;
export type Rewrite = (node: Node, spell: Spell) => string | undefined;

const SEPARATORS = [",", ";", "line_continuation"];

/** `generics` are known by their place in the list, so that they can be renamed. */
export function speller(rewrite: Rewrite, generics: string[] = []): Spell {
  const spell: Spell = (node) => {
    if (!node) return "";
    if (/^(type_identifier|lifetime)$/.test(node.type) && generics.includes(node.text))
      return `$${generics.lastIndexOf(node.text)}`;
    const own = rewrite(node, spell);
    if (own !== undefined) return own;
    if (/^string$|string_literal$/.test(node.type)) return spellString(node.text);
    if (node.childCount === 0) return node.text;
    const inner = children(node).filter(({ type }) => !SEPARATORS.includes(type));
    if (node.type.startsWith("parenthesized_")) return spell(named(node)[0]);
    return inner.length === 1 ? spell(inner[0]) : `(${inner.map(spell).join(" ")})`;
  };
  return spell;
}

function spellString(text: string): string {
  return JSON.stringify(text.replace(/^(['"`])([^]*)\1$/, "$2").replace(/\\(['"])/g, "$1"));
}

const LITERAL = /^(-?\d[\w.]*|"[^\n]+"|'[^\n]+'|true|false|True|False)$/;

/** A constant's value, if it is a plain one. Anything else is a body, and 0 or "" may be a stub. */
export function literal(node: Maybe): string | undefined {
  if (!node || !LITERAL.test(node.text) || /^0$/.test(node.text)) return undefined;
  if (/binary|call|concat/.test(node.type)) return undefined;
  return /^['"]/.test(node.text)
    ? spellString(node.text)
    : node.text.replace(/_/g, "").toLowerCase();
}

/** The terminators that the parser supplies by itself leave no doubt about what was meant. */
export function faultsIn(node: Node, skipped: Node[] = []): Node[] {
  if (!node.hasError || skipped.some(({ id }) => id === node.id)) return [];
  if (node.isError) return [node];
  if (node.isMissing) return node.type === ";" ? [] : [node];
  return children(node).flatMap((child) => faultsIn(child, skipped));
}

export interface Source {
  /** From its first decorator, if that is a node of its own, to its end. */
  first?: Node;
  node: Node;
  /** What to leave out of its text, and what stands in for each. */
  bodies?: Node[];
  stub?: string;
  /** A keyword that it shares with others. */
  lead?: string;
}

export function declare(
  { node, first = node, bodies = [], stub = "{}", lead = "" }: Source,
  what: Pick<Declaration, "name" | "kind"> & Partial<Declaration>,
): Declaration {
  const whole = first === node ? node : (node.parent ?? node);
  const source = whole.text;
  const margin = new RegExp(`\\n[ \\t]{0,${first.startPosition.column}}`, "g");
  const cut: Declaration["bodies"] = [];
  let [text, at] = [lead, first.startIndex];
  for (const body of [...bodies, null]) {
    const end = body?.startIndex ?? node.endIndex;
    if (end < at) continue;
    text += source.slice(at - whole.startIndex, end - whole.startIndex).replace(margin, "\n");
    if (!body) break;
    const of = field(body.parent, "name")?.text ?? field(body.parent?.parent, "name")?.text ?? "";
    const from = text.length;
    text += stub;
    cut.push({ of, text: body.text.replace(margin, "\n"), stub: [from, text.length] });
    at = body.endIndex;
  }
  const { row, column } = node.endPosition;
  return {
    ...{ parts: {}, marks: [], parameters: [], members: [] },
    text: text.trimEnd(),
    bodies: cut,
    rows: [first.startPosition.row, column === 0 ? row - 1 : row],
    faulty: faultsIn(node, bodies).length > 0,
    ...what,
  };
}

/** The bodies of the functions in `node`, which are the nodes of these types. */
export function bodiesIn(node: Node, types: string[]): Node[] {
  return node.descendantsOfType(types).flatMap((one) => field(one, "body") ?? []);
}

/** A stub marks its parameters as unused, and filling it in takes the mark away. */
export function parameterName(node: Maybe): string {
  return node?.type === "identifier" ? node.text.replace(/^_+/, "") : "";
}
