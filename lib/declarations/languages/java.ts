import type { Declaration } from "../declaration";
import * as s from "../syntax";
import { field, named, type Node } from "../syntax";

const WITH_BODIES = ["method_declaration", "constructor_declaration", "lambda_expression"];
const ADVICE = /^@(Override|SuppressWarnings|SafeVarargs)\b/;

export const java: s.Grammar = {
  opening:
    /^(public|protected|private|abstract|static|final|sealed|class|interface|enum|record|void)\b|^@\w|^[\w.]+(<.*>|\[\])* \w+\(/,
  complete: (code) =>
    code
      .replace(
        /^(\s*(?:public |protected )?[A-Z]\w*\((?:[\w<>[\]., ]+ \w+)\)(?: throws [\w., ]+)?);/gm,
        "$1 {}",
      )
      .replace(/^(\s*public [A-Z]\w*\(\));/gm, "$1 {}")
      .replace(/^(.*\brecord \w+.*\));?[ \t]*$(?!\s*(\{|implements))/gm, "$1 {}")
      .replace(/\)( throws [\w., ]+)?\s*$/, "$&;"),
  holders: [],
  declarations: (root) =>
    named(root)
      .flatMap((node) => memberOf(node, [], "program"))
      // Outside a type, it can only be an excerpt from one.
      .map((one) => (one.kind === "type" ? one : { ...one, within: "" })),
};

function memberOf(node: Node, outer: string[], holder: string): Declaration[] {
  const own = named(field(node, "type_parameters")).map((one) => named(one, /identifier/)[0]?.text);
  const generics = [...outer, ...own.map((name) => name ?? "")];
  const spell = s.speller(
    // `java.util.List` is the `List` that an import names.
    (one) =>
      one.type === "scoped_type_identifier" ? one.text.replace(/^([a-z]\w*\.)+/, "") : undefined,
    generics,
  );
  const modifiers = named(node, /^modifiers$/)[0];
  const is = (word: string): boolean => s.has(modifiers, word);
  const inInterface = /^(interface|annotation)/.test(holder);
  const access = inInterface ? undefined : ["public", "protected", "private"].find(is);
  const annotations = named(modifiers, /annotation$/).filter(({ text }) => !ADVICE.test(text));
  const listed = (type: RegExp): string[] =>
    named(node, type)
      .flatMap((clause) => named(named(clause, /^type_list$/)[0] ?? clause))
      .map(spell)
      .sort();
  const member = (
    kind: Declaration["kind"],
    parts: Declaration["parts"],
    { marks = [], ...rest }: Partial<Declaration> = {},
  ): Declaration =>
    s.declare(
      { node, bodies: s.bodiesIn(node, WITH_BODIES) },
      {
        name: field(node, "name")?.text ?? "",
        kind,
        parts: { access, generics: spell(field(node, "type_parameters")), ...parts },
        marks: [...marks, ...annotations.map(spell)],
        hidden: is("private"),
        ...rest,
      },
    );
  const all = named(field(node, "parameters"), /^(formal|spread)_parameter$/);
  const takes = all
    .map((one) => {
      const type = spell(named(one).find((part) => part.type !== "modifiers"));
      return type + spell(field(one, "dimensions")) + (s.has(one, "...") ? "..." : "");
    })
    .join();
  const parameters = all.map((one) => s.parameterName(field(one, "name")));
  const body = field(node, "body");

  switch (node.type) {
    case "method_declaration":
    case "constructor_declaration":
    case "annotation_type_element_declaration": {
      const isProvided = !!body || !!field(node, "value");
      const parts = {
        takes,
        returns: spell(field(node, "type")),
        throws: listed(/^throws$/).join(),
        static: String(is("static")),
        abstract: String(!inInterface && is("abstract")),
        provided: inInterface && isProvided ? "yes" : undefined,
      };
      const obliges = inInterface ? !isProvided : is("abstract");
      return [member("function", parts, { parameters, obliges })];
    }
    case "field_declaration":
    case "constant_declaration":
    case "local_variable_declaration":
      return s.fields(node, "declarator").map((one) => {
        const isStatic = inInterface || is("static");
        const isFinal = inInterface || is("final");
        const value = isStatic && isFinal ? s.literal(field(one, "value")) : undefined;
        const parts = { type: spell(field(node, "type")), static: String(isStatic), value };
        const name = field(one, "name")?.text;
        return member("value", parts, { name, marks: isFinal ? ["final"] : [] });
      });
    case "enum_constant":
      return [member("value", {}, { obliges: true, ordered: !field(node, "arguments") })];
    case "enum_body_declarations":
      return named(node).flatMap((one) => memberOf(one, outer, holder));
    case "class_declaration":
    case "interface_declaration":
    case "enum_declaration":
    case "record_declaration":
    case "annotation_type_declaration": {
      const parts = {
        form: node.type,
        abstract: String(is("abstract")),
        base: spell(field(node, "superclass")) || undefined,
        bases: listed(/^extends_interfaces$/).join(),
        permits: listed(/^permits$/).join(),
        // A record's components are its accessors too.
        components: `${takes} ${parameters.join()}`,
      };
      const members = named(body).flatMap((one) => memberOf(one, generics, node.type));
      return [member("type", parts, { members, marks: listed(/^super_interfaces$/) })];
    }
    default:
      return [];
  }
}
