import { merged, type Declaration } from "../declaration";
import * as s from "../syntax";
import { declare, field, fields, named, type Node, type Spell } from "../syntax";

const BUILT_IN = /^(string|bool|byte|rune|u?int\d*|float\d+|uintptr)$/;

export const go: s.Grammar = {
  opening: /^(func|type|const|var)\b|^[A-Z]\w*(\s+[\w.]+)?\s*=\s*["\d]/,
  complete: (code) => code.replace(/^[A-Z]\w*( +[\w.]+)? *= *["\d]/gm, "const $&"),
  holders: [
    ["type Holder struct {", "\n}"],
    ["type Holder interface {", "\n}"],
  ],
  declarations(root, path) {
    const home = path.split("/").at(-2) ?? "";
    const all = named(root).flatMap((node) => topLevel(node, home));
    // Constants of a type that is declared elsewhere may be only some of them.
    for (const one of all.filter(isEnum))
      one.open = !all.some(({ name }) => one.name === `${name} (constants)`);
    return merged(all, isEnum).filter(({ name }) => name !== "init" && name !== "_");
  },
};

const isEnum = ({ name }: Declaration): boolean => name.endsWith(" (constants)");

function spellerFor(home: string, generics: string[] = []): Spell {
  return s.speller((node, spell) => {
    if (node.type === "interface_type" && named(node).length === 0) return "any";
    // Plans name a type as its users will, with its package.
    if (node.type === "qualified_type" && field(node, "package")?.text === home)
      return field(node, "name")?.text;
    if (node.type === "function_type") return `func${JSON.stringify(signature(node, spell))}`;
    if (node.type === "type_parameter_list") return typesOf(node, spell);
    return undefined;
  }, generics);
}

/** One entry for each parameter, however they are grouped. */
function listed(list: Node | undefined): { name?: Node; declaration: Node }[] {
  return named(list).flatMap((declaration) => {
    const names = fields(declaration, "name");
    return names.length > 0 ? names.map((name) => ({ name, declaration })) : [{ declaration }];
  });
}

function typesOf(list: Node | undefined, spell: Spell): string {
  return listed(list)
    .map(({ declaration: one }) => (s.has(one, "...") ? "..." : "") + spell(field(one, "type")))
    .join();
}

function signature(node: Node, spell: Spell): Declaration["parts"] {
  const result = field(node, "result");
  return {
    generics: spell(field(node, "type_parameters")),
    takes: typesOf(field(node, "parameters"), spell),
    returns: result?.type === "parameter_list" ? typesOf(result, spell) : spell(result),
  };
}

function genericsOf(node: Node): string[] {
  return listed(field(node, "type_parameters")).map(({ name }) => name?.text ?? "");
}

function callable(node: Node, spell: Spell): Declaration {
  return declare(
    { node, bodies: [field(node, "body") ?? []].flat() },
    {
      name: field(node, "name")?.text ?? "",
      kind: "function",
      parts: signature(node, spell),
      parameters: listed(field(node, "parameters")).map(({ name }) => s.parameterName(name)),
    },
  );
}

function topLevel(node: Node, home: string): Declaration[] {
  switch (node.type) {
    case "function_declaration":
      return [callable(node, spellerFor(home, genericsOf(node)))];
    case "method_declaration": {
      const receiver = field(named(field(node, "receiver"))[0], "type")?.text ?? "";
      const [type, ...generics] = receiver.match(/[\p{L}\p{N}_]+/gu) ?? [];
      const method = callable(node, spellerFor(home, generics));
      const parts = { ...method.parts, pointer: String(receiver.includes("*")) };
      return [{ ...method, name: `${type}.${method.name}`, parts }];
    }
    case "type_declaration":
      return named(node).map((spec) => typeOf(spec, spellerFor(home, genericsOf(spec))));
    case "const_declaration":
    case "var_declaration":
      return valuesOf(node, spellerFor(home));
    default:
      return [];
  }
}

function typeOf(node: Node, spell: Spell): Declaration {
  const type = field(node, "type");
  const members =
    type?.type === "struct_type"
      ? named(named(type)[0]).flatMap((one) => fieldsOf(one, spell))
      : type?.type === "interface_type"
        ? named(type).map((one) => ({ ...elementOf(one, spell), obliges: true }))
        : undefined;
  const parts = {
    form: node.type,
    generics: spell(field(node, "type_parameters")),
    is: members ? type?.type : spell(type),
  };
  const name = field(node, "name")?.text ?? "";
  return declare({ node, lead: "type " }, { name, kind: "type", parts, members: members ?? [] });
}

function elementOf(node: Node, spell: Spell): Declaration {
  if (node.type === "method_elem") return callable(node, spell);
  return declare({ node }, { name: spell(node), kind: "type" });
}

function fieldsOf(node: Node, spell: Spell): Declaration[] {
  const type = (s.has(node, "*") ? "*" : "") + spell(field(node, "type"));
  const marks = field(node, "tag")?.text.match(/\w+:"[^"]*"/g) ?? [];
  const names = fields(node, "name").map(({ text }) => text);
  return (names.length > 0 ? names : [type]).map((name) =>
    declare({ node }, { name, kind: "value", parts: { type }, marks }),
  );
}

/** Go's enum is the constants of one named type. */
function valuesOf(group: Node, spell: Spell): Declaration[] {
  const keyword = group.type === "const_declaration" ? "const" : "var";
  const specs = named(group).flatMap((one) => (one.type === "var_spec_list" ? named(one) : one));
  let stated: Node | undefined;
  const values = specs.flatMap((node, iota) => {
    if (keyword === "var" || field(node, "value")) stated = node;
    const type = spell(field(stated, "type")) || undefined;
    return fields(node, "name").map(({ text: name }, at) => {
      const given = keyword === "const" ? named(field(node, "value"))[at] : undefined;
      const repeated = spell(named(field(stated, "value"))[at]);
      const counts = keyword === "const" && /\biota\b/.test(repeated);
      const parts = { keyword, type, value: counts ? `${repeated} at ${iota}` : s.literal(given) };
      const bodies = s.bodiesIn(node, ["func_literal"]);
      return declare({ node, bodies, lead: `${keyword} ` }, { name, kind: "value", parts });
    });
  });
  const types = new Set(values.map(({ parts: { type = "" } }) => type));
  const enums = [...types]
    .filter((type) => keyword === "const" && /^\w+$/.test(type) && !BUILT_IN.test(type))
    .map((type) => {
      const members = values
        .filter(({ name, parts }) => parts.type === type && name !== "_")
        .map((one) => ({ ...one, obliges: true }));
      return declare({ node: group }, { name: `${type} (constants)`, kind: "type", members });
    });
  // A variant can still be found by its own name, but is approved only as a part of its enum.
  const isVariant = ({ parts }: Declaration): boolean =>
    enums.some(({ name }) => name === `${parts.type} (constants)`);
  return [...enums, ...values.map((one) => (isVariant(one) ? { ...one, variant: true } : one))];
}
