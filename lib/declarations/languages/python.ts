import type { Declaration, Forward } from "../declaration";
import * as s from "../syntax";
import { field, named, type Node } from "../syntax";

const BINDINGS = /^(staticmethod|classmethod|property|cached_property|\w+\.(setter|deleter))$/;
/** Classes whose fields are their constructor's parameters. */
const POSITIONAL = /\b(dataclass|NamedTuple)\b|@(attrs?\.)?(define|frozen)\b/;
const spell = s.speller(() => undefined);

export const python: s.Grammar = {
  opening: /^(def|async def|class|type)\b|^@\w|^[A-Za-z_]\w*\s*(=|:.*=)|^[A-Z_]+:/,
  complete: (code) =>
    code.replace(
      /^([ \t]*(?:async )?def \w+(?:\[.*\])?\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)(?: *->[^:#\n]+?)?)[ \t]*(#.*)?$/gm,
      "$1: ...",
    ),
  holders: [],
  declarations: (root) => blockOf(root, [], ""),
  forwards: (root) => named(root, /^import_from_statement$/).flatMap(importsOf),
};

function importsOf(node: Node): Forward[] {
  const from = field(node, "module_name")?.text ?? "";
  if (s.has(node, "wildcard_import")) return [{ name: "*", original: "*", from }];
  return s.fields(node, "name").map((one) => ({
    name: (field(one, "alias") ?? one).text,
    original: (field(one, "name") ?? one).text,
    from,
  }));
}

/** `bases` are those of the class that holds the block. */
function blockOf(block: Node | undefined, generics: string[], bases: string): Declaration[] {
  const all = named(block).flatMap((node) => statementOf(node, generics, bases));
  const isOverload = ({ marks }: Declaration): boolean => marks.includes("overload");
  // Callers see the overloads if there are any, and otherwise the last definition.
  const isSeen = (one: Declaration): boolean => {
    const same = all.filter((o) => o.name === one.name && o.parts.binding === one.parts.binding);
    return one.kind === "value" || (same.some(isOverload) ? isOverload(one) : one === same.at(-1));
  };
  return all
    .filter(isSeen)
    .map((one) => ({ ...one, hidden: /^_(?!_.*__$)|^__(all|slots)__$/.test(one.name) }));
}

function statementOf(whole: Node, outer: string[], bases: string): Declaration[] {
  const node = field(whole, "definition") ?? whole;
  const marks = named(whole, /^decorator$/).map((one) =>
    spell(named(one)[0]).replace(/\((?:abc|typing|functools|dataclasses) \. (\w+)\)/, "$1"),
  );
  const own = named(field(node, "type_parameters")).map(({ text }) => text);
  const generics = [...outer, ...own.map((text) => /\w+/.exec(text)?.[0] ?? "")];
  const typeOf = (one: Node | undefined): string | undefined =>
    one && spellType(one.text, generics);
  const source = { node: whole, bodies: s.bodiesIn(whole, ["function_definition"]), stub: "..." };
  const name = field(node, "name")?.text ?? "";
  const parts = { generics: own.map((text) => spellType(text, generics)).join() };

  switch (node.type) {
    case "function_definition": {
      const decorators = named(whole, /^decorator$/).map((one) => named(one)[0]?.text ?? "");
      const all = {
        ...parts,
        ...parametersOf(node, typeOf),
        async: String(s.has(node, "async")),
        returns: typeOf(field(node, "return_type")),
        binding: decorators.filter((one) => BINDINGS.test(one)).join(),
      };
      const obliges = marks.includes("abstractmethod") || /\bProtocol\b/.test(bases);
      const isMethod = /^\(\s*(self|cls)\b/.test(field(node, "parameters")?.text ?? "");
      const within = isMethod ? "" : undefined;
      return [s.declare(source, { name, kind: "function", parts: all, marks, obliges, within })];
    }
    case "class_definition": {
      const list = field(node, "superclasses");
      const traits = [...named(whole, /^decorator$/), list].map((one) => one?.text).join();
      const isPositional = POSITIONAL.test(traits) && !/kw_only\s*=\s*True/.test(traits);
      const members = blockOf(field(node, "body"), generics, list?.text ?? "").map((one) =>
        isPositional && one.kind === "value" && one.parts.type ? { ...one, ordered: true } : one,
      );
      const inherited = named(list).map((one) => `is ${typeOf(one)}`);
      const all = [...marks, ...inherited.filter((one) => one !== "is object")];
      return [s.declare(source, { name, kind: "type", parts, marks: all, members })];
    }
    case "if_statement":
    case "try_statement":
      // Such as `if TYPE_CHECKING:`. What runs only as a program declares nothing.
      if (field(node, "condition")?.text.includes("__name__")) return [];
      return blockOf(named(node, /^block$/)[0], outer, bases);
    case "type_alias_statement": {
      const [left, right] = named(node);
      const alias = { name: left?.text.replace(/\[.*/s, "") ?? "", parts: { is: typeOf(right) } };
      return [s.declare(source, { ...alias, kind: "type" })];
    }
    case "expression_statement": {
      const assignment = named(node, /^assignment$/)[0];
      const [left, right] = [field(assignment, "left"), field(assignment, "right")];
      if (left?.type !== "identifier") return [];
      const type = typeOf(field(assignment, "type"));
      const isEnum = /(Enum|Flag)\b/.test(bases);
      const isAlias = !bases && /^[A-Z]\w*[a-z]/.test(left.text) && right?.type !== "call";
      if (isAlias && right)
        return [s.declare(source, { name: left.text, kind: "type", parts: { is: typeOf(right) } })];
      const value = isEnum || /^[A-Z\d_]+$/.test(left.text) ? s.literal(right) : undefined;
      const obliges = (isEnum && !left.text.startsWith("_")) || /\bProtocol\b/.test(bases);
      const stated = { type, value, given: right ? "yes" : undefined };
      const ordered = isEnum && /\bauto\(/.test(right?.text ?? "");
      return [
        s.declare(source, { name: left.text, kind: "value", parts: stated, obliges, ordered }),
      ];
    }
    default:
      return [];
  }
}

/** A name counts wherever a caller can pass it by keyword, and the order only where they need not. */
function parametersOf(
  node: Node,
  typeOf: (node: Node | undefined) => string | undefined,
): Declaration["parts"] {
  const all = named(field(node, "parameters"));
  const positionalOnly = all.findIndex(({ type }) => type === "positional_separator");
  const star = all.findIndex(({ text }) => /^\*(?!\*)/.test(text));
  const parts: Declaration["parts"] = {};
  const takes = all.map((one, at) => {
    const written = /^\*{1,2}|^\/|^[\p{L}\p{N}_]+/u.exec(one.text)?.[0] ?? "";
    const name = at < positionalOnly ? String(at) : written;
    const value = field(one, "value");
    parts[`type ${name}`] = typeOf(field(one, "type"));
    parts[`default ${name}`] = value && value.type !== "ellipsis" ? spell(value) : undefined;
    return value ? `${name}=` : name;
  });
  const keywords = star === -1 ? [] : takes.splice(star + 1).sort();
  return { ...parts, takes: [...takes, ...keywords].join() };
}

/** By its text, since an annotation may be a string. Linters turn one spelling into another. */
function spellType(text: string, generics: string[]): string {
  const bare = text.replace(/("[^"]*"|'[^']*')|#.*|\s+/g, "$1");
  const spellOne = (type: string): string[] => {
    const alternatives = split(type, "|");
    if (alternatives.length > 1) return alternatives.flatMap(spellOne);
    const wrapped = /^\((.*)\)$|^"(.*)"$|^'(.*)'$/.exec(type)?.slice(1).join("");
    if (wrapped) return spellOne(wrapped.replace(/\s/g, ""));
    const [, written = type, inner] = /^([\w.]*)\[(.*)\]$/.exec(type) ?? [];
    const name = written
      .replace(/^(typing|t|collections\.abc)\./, "")
      .replace(/^(List|Dict|Set|FrozenSet|Tuple|Type)$/, (old) => old.toLowerCase());
    if (inner === undefined)
      return [name.replace(/^\w+/, (w) => (generics.includes(w) ? `$${generics.indexOf(w)}` : w))];
    const items = split(inner, ",");
    if (name === "Literal") return items.map((item) => `Literal[${item.replaceAll("'", '"')}]`);
    if (name === "Union") return items.flatMap(spellOne);
    if (name === "Optional") return [...items.flatMap(spellOne), "None"];
    return [`${name}[${items.map((item) => spellOne(item).sort().join("|")).join()}]`];
  };
  return spellOne(bare).sort().join("|");
}

/** At each `separator` that is outside brackets and quotes. */
function split(text: string, separator: string): string[] {
  const items = [""];
  let depth = 0;
  for (const token of text.match(/"[^"]*"|'[^']*'|[^]/g) ?? []) {
    if ("([{".includes(token)) depth++;
    if (")]}".includes(token)) depth--;
    if (token === separator && depth === 0) items.push("");
    else items[items.length - 1] += token;
  }
  return items.filter(Boolean);
}
