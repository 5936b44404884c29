// TypeScript's signatures, members and types.
import type { Declaration } from "../declaration";
import * as s from "../syntax";
import { field, has, named, type Node, type Spell } from "../syntax";

export interface Scope {
  /** False for JavaScript, whose contracts may state types that its code cannot. */
  typed: boolean;
  generics: string[];
}
type Inner = Scope & { spell: Spell };

const WITH_BODIES = [
  ...["function_declaration", "generator_function_declaration", "function_expression"],
  ...["generator_function", "arrow_function", "method_definition"],
];
const SIGNATURES = /^(function_type|(function|method|abstract_method|call|construct)_signature)$/;

export const isFunction = ({ type }: Node): boolean =>
  WITH_BODIES.includes(type) || SIGNATURES.test(type);

export function nameOf(node: Node | null): string {
  return field(node, "name")?.text.replace(/^['"]|['"]$/g, "") ?? "";
}

export function write(node: Node, what: Parameters<typeof s.declare>[1]): Declaration {
  return s.declare({ node, bodies: s.bodiesIn(node, WITH_BODIES) }, what);
}

export function inside(node: Node, scope: Scope): Inner {
  const generics = [...scope.generics, ...named(field(node, "type_parameters")).map(nameOf)];
  const inner = { typed: scope.typed, generics };
  return {
    ...inner,
    spell: s.speller((one, spell) => rewrite(one, { ...inner, spell }), generics),
  };
}

function rewrite(node: Node, scope: Inner): string | undefined {
  const { spell } = scope;
  switch (node.type) {
    case "type_annotation":
      return spell(named(node)[0]);
    case "union_type":
    case "intersection_type": {
      const flat = (one: Node): Node[] =>
        one.type === node.type ? named(one).flatMap(flat) : [one];
      const all = flat(node).map(spell).sort();
      return all.length === 1 ? all[0] : `${node.type}(${all.join()})`;
    }
    case "array_type":
      return `Array<${spell(named(node)[0])}>`;
    case "generic_type":
      return `${spell(field(node, "name"))}<${named(field(node, "type_arguments")).map(spell).join()}>`;
    case "function_type":
      return JSON.stringify(signature(node, scope));
    case "object_type": {
      const members = membersOf(node, scope).map(({ name, parts }) =>
        JSON.stringify([name, parts]),
      );
      // Without the quotes, which each level of nesting would escape again.
      return `{${members.sort().join().replace(/\\"/g, "'")}}`;
    }
    case "number":
      return String(Number(node.text.replaceAll("_", "")));
    default:
      return undefined;
  }
}

function parametersOf(node: Node): Node[] {
  return named(field(node, "parameters")).concat(field(node, "parameter") ?? []);
}

function signature(node: Node, scope: Scope): Declaration["parts"] {
  const { spell } = inside(node, scope);
  const typeOf = (one: Node | undefined): string | undefined =>
    (scope.typed && spell(one)) || undefined;
  const parameters = parametersOf(node);
  const returns = typeOf(field(node, "return_type") ?? field(node, "type"));
  const takes = parameters.map((one) => {
    if (field(one, "pattern")?.type === "rest_pattern") return "rest";
    return has(one, "?") || field(one, "value") ? "optional" : "required";
  });
  return {
    generics: typeOf(field(node, "type_parameters")) ?? "",
    takes: takes.join(),
    returns,
    ...Object.fromEntries(
      parameters.flatMap((one, at) => [
        [`type ${at}`, typeOf(field(one, "type"))],
        [`default ${at}`, spell(field(one, "value")) || undefined],
      ]),
    ),
  };
}

export function callable(name: string, node: Node, whole: Node, scope: Scope): Declaration {
  const parts = signature(node, scope);
  const bodiless = SIGNATURES.test(node.type);
  // A contract for JavaScript may say with a return type what its code says with `async`.
  if (scope.typed || !field(node, "return_type"))
    parts.flavour = `${has(node, "async")} ${has(node, "*")}`;
  return write(whole, {
    name,
    kind: "function",
    parts,
    parameters: parametersOf(node).map((one) => s.parameterName(field(one, "pattern") ?? one)),
    bodiless,
  });
}

export function membersOf(body: Node | undefined, scope: Inner): Declaration[] {
  const isClass = body?.type === "class_body";
  let decorators: string[] = [];
  return named(body).flatMap((node) => {
    if (node.type === "decorator") decorators.push(scope.spell(node));
    if (/^(decorator|class_static_block|ERROR)$/.test(node.type)) return [];
    const one = memberOf(node, scope);
    const marks = [...decorators, ...named(node, /^decorator$/).map(scope.spell)];
    decorators = [];
    const isOptional = has(node, "?");
    const obliges = isClass ? has(node, "abstract") : !isOptional;
    return [{ ...modified(one, node), marks, obliges }, ...propertiesOf(node, scope)];
  });
}

function modified(one: Declaration, node: Node): Declaration {
  const access = named(node, /^accessibility/)[0]?.text ?? "public";
  const modifiers = ["static", "abstract", "?", "get", "set"].filter((word) => has(node, word));
  const readonly = one.kind === "value" ? String(has(node, "readonly")) : undefined;
  return {
    ...one,
    parts: { ...one.parts, access, modifiers: modifiers.join(), readonly },
    hidden: access === "private" || one.name.startsWith("#"),
  };
}

function memberOf(node: Node, scope: Inner): Declaration {
  if (node.type === "index_signature") {
    const name = `[${scope.spell(field(node, "index_type") ?? named(node)[0])}]`;
    return write(node, { name, kind: "value", parts: { type: scope.spell(field(node, "type")) } });
  }
  const name = nameOf(node) || node.type;
  if (isFunction(node)) return callable(name, node, node, scope);
  const annotation = scope.typed ? named(field(node, "type"))[0] : undefined;
  const fn = annotation ?? field(node, "value");
  if (fn && isFunction(fn)) return callable(name, fn, node, scope);
  return write(node, {
    name,
    kind: "value",
    parts: { type: scope.spell(annotation) || undefined },
  });
}

/** `constructor(readonly id: string)` declares a field too. */
function propertiesOf(node: Node, scope: Inner): Declaration[] {
  if (nameOf(node) !== "constructor") return [];
  return parametersOf(node)
    .filter((one) => has(one, "accessibility_modifier") || has(one, "readonly"))
    .map((one) => {
      const name = field(one, "pattern")?.text ?? "";
      const parts = { type: scope.spell(field(one, "type")) || undefined };
      return modified(write(one, { name, kind: "value", parts }), one);
    });
}
