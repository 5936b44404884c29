import type { Declaration, Forward } from "../declaration";
import * as s from "../syntax";
import { field, named, type Node, type Spell } from "../syntax";

/** Attributes that speak to the compiler or the reader, and not to a user of the item. */
const ADVICE = /^(allow|expect|warn|deny|doc|inline|cold|must_use|rustfmt|track_caller)\b/;

export const rust: s.Grammar = {
  opening: /^(pub|fn|async|unsafe|struct|enum|trait|impl|type|const|static|mod)\b|^#\[/,
  complete: (code) =>
    code.replace(
      /^([ \t]*(?:\w[\w()]* )*fn \w[^{};]*?\)(?: *->[^{};\n/]+?)?)[ \t]*(\/\/.*)?$(?!\s*(\{|where|->|\)|,))/gm,
      "$1;",
    ),
  holders: [["struct Holder {", "\n}"]],
  declarations: (root) => blockOf(root, { generics: [] }),
  forwards: (root) =>
    named(root, /^use_declaration$/)
      .filter((node) => s.has(node, "visibility_modifier"))
      .flatMap((node) => usesOf(field(node, "argument"), "")),
};

function usesOf(node: Node | undefined, prefix: string): Forward[] {
  if (!node) return [];
  if (node.type === "scoped_use_list")
    return usesOf(field(node, "list"), `${prefix}${field(node, "path")?.text}::`);
  if (node.type === "use_list") return named(node).flatMap((one) => usesOf(one, prefix));
  const alias = field(node, "alias");
  const path = (prefix + ((alias && field(node, "path")) ?? node).text).split("::");
  const original = path.pop() ?? "";
  return [{ name: alias?.text ?? original, original, from: path.join("::") }];
}

interface Scope {
  generics: string[];
  /** How the type of the `impl` around it is spelt, which `Self` stands for. */
  self?: string;
  /** In a trait or an enum, where members are as visible as their holder. */
  shared?: boolean;
}

function inside(node: Node, scope: Scope): Scope & { spell: Spell } {
  const own = named(field(node, "type_parameters")).map(
    ({ text }) => /'?\w+/.exec(text)?.[0] ?? "",
  );
  const generics = [...scope.generics, ...own];
  const spell = s.speller((one, again) => {
    if (one.text === "Self" && scope.self) return scope.self;
    if (one.type === "trait_bounds") return named(one).map(again).sort().join("+");
    return undefined;
  }, generics);
  return { ...scope, generics, spell };
}

/** A bound means the same beside its parameter and in a `where`. */
function genericsOf(node: Node, spell: Spell): string {
  const bounded = [...named(field(node, "type_parameters")), ...named(named(node, /^where/)[0])];
  const facts = bounded.flatMap((one) => {
    const subject = spell(field(one, "name") ?? field(one, "left") ?? one);
    const bounds = [...named(field(one, "bounds")), field(one, "type"), field(one, "default_type")];
    return [subject, ...bounds.flatMap((bound) => (bound ? `${subject}:${spell(bound)}` : []))];
  });
  return [...new Set(facts)].sort().join();
}

function blockOf(block: Node | undefined, scope: Scope): Declaration[] {
  let attributes: Node[] = [];
  return named(block).flatMap((node) => {
    if (node.type === "attribute_item") {
      attributes.push(node);
      return [];
    }
    const before = attributes;
    attributes = [];
    return before.some(({ text }) => /^#\[(cfg\(test\)|test)\]/.test(text))
      ? []
      : itemOf(node, before, scope);
  });
}

function marksOf(attribute: Node): string[] {
  const text = attribute.text.slice(2, -1).replace(/\s+|,\s*(?=\))/g, "");
  const [, name, list] = /^(\w+)\(([^()]*)\)$/.exec(text) ?? [];
  if (ADVICE.test(text)) return [];
  return list ? list.split(",").map((one) => `${name} ${one.replace(/.*::/, "")}`) : [text];
}

function itemOf(node: Node, attributes: Node[], outer: Scope): Declaration[] {
  const scope = inside(node, outer);
  const { spell } = scope;
  const visibility = spell(named(node, /^visibility/)[0]) || undefined;
  const body = field(node, "body");
  const item = (
    kind: Declaration["kind"],
    parts: Declaration["parts"],
    rest: Partial<Declaration> = {},
  ): Declaration[] => [
    s.declare(
      { node, first: attributes[0], bodies: s.bodiesIn(node, ["function_item"]) },
      {
        name: field(node, "name")?.text ?? "",
        kind,
        parts: { visibility, generics: genericsOf(node, spell), ...parts },
        marks: attributes.flatMap(marksOf),
        hidden: !visibility && !outer.shared && kind !== "type",
        ...rest,
      },
    ),
  ];
  const form = node.type;

  switch (node.type) {
    case "function_item":
    case "function_signature_item": {
      const all = named(field(node, "parameters"), /parameter$/);
      const typeOf = (one: Node): string =>
        field(one, "type") ? spell(field(one, "type")) : spell(one).replace("(mut self)", "self");
      const parts = {
        modifiers: spell(named(node, /^function_modifiers$/)[0]),
        takes: all.map(typeOf).join(),
        returns: spell(field(node, "return_type")).replace(/^\(\( \)\)$/, ""),
        // Taking a trait's default away obliges every implementer.
        provided: outer.shared && body ? "yes" : undefined,
      };
      const parameters = all.map((one) => s.parameterName(field(one, "pattern")));
      const within = all[0]?.type === "self_parameter" && !outer.self ? "" : undefined;
      return item("function", parts, { parameters, obliges: outer.shared && !body, within });
    }
    case "struct_item":
    case "union_item":
      if (body?.type !== "field_declaration_list")
        return item("type", { form, is: spell(body) || undefined });
      return item("type", { form }, { members: blockOf(body, scope) });
    case "enum_item":
    case "trait_item": {
      const members = blockOf(body, { ...scope, shared: true });
      return item("type", { form, bounds: spell(field(node, "bounds")) }, { members });
    }
    case "enum_variant": {
      const isRecord = body?.type === "field_declaration_list";
      const holds = isRecord
        ? named(body, /^field/)
            .map(spell)
            .sort()
            .join()
        : spell(body);
      const value = spell(field(node, "value")) || undefined;
      return item("value", { holds, value }, { obliges: true, ordered: !value });
    }
    case "associated_type":
      return item("type", { bounds: spell(field(node, "bounds")) }, { obliges: true });
    case "type_item":
      return item("type", { form, is: spell(field(node, "type")) });
    case "field_declaration":
    case "const_item":
    case "static_item": {
      const value = field(node, "value");
      const parts = { form, type: spell(field(node, "type")), value: s.literal(value) };
      return item("value", parts, { obliges: outer.shared && !value });
    }
    case "mod_item":
      return body ? item("type", { form }, { members: blockOf(body, scope) }) : [];
    case "impl_item": {
      const [type, trait] = [field(node, "type"), field(node, "trait")];
      const name = /\w+(?=<|$)/.exec(type?.text ?? "")?.[0] ?? "";
      const members = blockOf(body, { ...scope, self: spell(type) });
      if (!trait) return members.map((one) => ({ ...one, name: `${name}.${one.name}` }));
      // The trait dictates the methods.
      const types = members.filter(({ kind }) => kind === "type");
      const implemented = trait.text.replace(/\s|^(\w+::)+/g, "");
      return item("type", {}, { name: `${name} (as ${implemented})`, members: types });
    }
    default:
      return [];
  }
}
