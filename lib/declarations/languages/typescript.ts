// TypeScript, and JavaScript as TypeScript without its types.
import { languageOf } from "../../plan/contracts";
import { merged, type Declaration, type Forward } from "../declaration";
import * as s from "../syntax";
import { field, has, named, type Node } from "../syntax";
import { callable, inside, isFunction, membersOf, nameOf, write } from "./typescript-members";
import type { Scope } from "./typescript-members";

export const typescript: s.Grammar = {
  opening:
    /^(export|declare|abstract|async|function|class|interface|type|enum|const|let|namespace)\b|^@\w/,
  complete: (code) =>
    code.replace(/=>?\s*(\.\.\.|…)\s*;?$/gm, (cut) => cut.replace(/\.{3}|…/, "_")),
  holders: [
    ["interface _ {", "\n}"],
    ["class _ {", "\n}"],
  ],
  declarations: (root, path) =>
    blockOf(root, { typed: languageOf(path) !== "javascript", generics: [] }),
  forwards,
};

function blockOf(block: Node | undefined, scope: Scope): Declaration[] {
  const statements = named(block);
  const own = statements.flatMap((node) => statementOf(node, node, scope));
  const all = merged(withoutImplementations(own), ({ parts }) => parts.form === "object");
  const exported = statements.flatMap(exportsOf).filter(({ from }) => !from);
  for (const { name, original } of exported) {
    for (const one of all.filter((other) => other.name === original)) {
      const mark = name === "default" ? name : "export";
      if (name !== original && name !== mark)
        all.push({ ...one, name, marks: [...one.marks, mark] });
      else {
        one.marks.push(mark);
        // Its text says so too, or losing the export would show as no difference.
        if (one.marks.length > 1) continue;
        if (mark === "export") Object.assign(one, { text: `export ${one.text}`, bodies: [] });
        else one.text += `\nexport default ${original};`;
      }
    }
  }
  const isExported = ({ marks }: Declaration): boolean =>
    marks.includes("export") || marks.includes("default");
  const isModule = all.some(isExported);
  // A type that is not exported can still be part of a signature that is.
  return all.map((one) => ({
    ...one,
    hidden: isModule && !isExported(one) && one.kind !== "type",
  }));
}

/** Callers see a function's overloads, and not the signature that implements them. */
function withoutImplementations(all: Declaration[]): Declaration[] {
  const overloaded = all.filter(({ bodiless }) => bodiless).map(({ name }) => name);
  return all.filter(
    (one) => one.kind !== "function" || one.bodiless || !overloaded.includes(one.name),
  );
}

function statementOf(node: Node, whole: Node, scope: Scope): Declaration[] {
  const name = nameOf(node) || "default";
  const inner = inside(node, scope);
  const generics = inner.spell(field(node, "type_parameters"));
  const type = (parts: Declaration["parts"], rest: Partial<Declaration> = {}): Declaration[] => [
    write(whole, { name, kind: "type", parts: { generics, ...parts }, ...rest }),
  ];
  if (isFunction(node)) return [callable(name, node, whole, scope)];

  switch (node.type) {
    case "export_statement": {
      const declared = field(node, "declaration") ?? field(node, "value");
      const marks = [has(node, "default") ? "default" : "export", ...decorators(node)];
      const all = declared ? statementOf(declared, whole, scope) : [];
      return all.map((one) => ({ ...one, marks: [...one.marks, ...marks] }));
    }
    case "ambient_declaration":
    case "expression_statement":
      return named(node).flatMap((child) => statementOf(child, whole, scope));
    case "assignment_expression":
      return commonJs(node, whole, scope);
    case "lexical_declaration":
    case "variable_declaration":
      return named(node).map((one) => variableOf(nameOf(one), one, whole, scope));
    case "class":
    case "class_declaration":
    case "abstract_class_declaration": {
      const heritage = named(named(node, /heritage/)[0]);
      const base = heritage.find((one) => one.type === "extends_clause");
      const faces = heritage.filter((one) => one !== base).flatMap((one) => named(one));
      const members = withoutImplementations(membersOf(field(node, "body"), inner));
      const marks = [...faces.map(inner.spell), ...decorators(node)];
      const form = has(node, "abstract") ? "abstract class" : "class";
      return type({ form, base: base && inner.spell(base) }, { members, marks });
    }
    case "interface_declaration": {
      const bases = named(named(node, /extends/)[0]).map(inner.spell);
      const members = membersOf(field(node, "body"), inner);
      return type({ form: "object", bases: bases.sort().join() }, { members });
    }
    case "type_alias_declaration": {
      const value = field(node, "value");
      if (value?.type !== "object_type") return type({ form: "alias", is: inner.spell(value) });
      return type({ form: "object", bases: "" }, { members: membersOf(value, inner) });
    }
    case "enum_declaration": {
      const members = named(field(node, "body")).map((one) => {
        const parts = { value: inner.spell(field(one, "value")) || undefined };
        const variant = { parts, obliges: true, ordered: !parts.value };
        return write(one, { name: nameOf(one) || one.text, kind: "value", ...variant });
      });
      return type({ form: "enum" }, { members });
    }
    case "internal_module":
      return type({ form: "namespace" }, { members: blockOf(field(node, "body"), scope) });
    default:
      return [];
  }
}

function decorators(node: Node): string[] {
  return named(node, /^decorator$/).map(inside(node, { typed: true, generics: [] }).spell);
}

function variableOf(name: string, node: Node, whole: Node, scope: Scope): Declaration {
  const value = field(node, "value") ?? field(node, "right");
  const annotation = scope.typed ? named(field(node, "type"))[0] : undefined;
  const signature = annotation ?? unwrapped(value);
  if (signature && isFunction(signature)) return callable(name, signature, whole, scope);
  const type = inside(node, scope).spell(annotation) || undefined;
  const isConstant = has(node.parent, "const");
  const parts = { type, value: isConstant ? s.literal(value) : undefined };
  return write(whole, { name, kind: "value", parts });
}

/** A component is called as it was, once it is memoised. */
function unwrapped(value: Node | undefined): Node | undefined {
  const isMemo = /^(React\.)?memo$/.test(field(value, "function")?.text ?? "");
  return isMemo ? named(field(value, "arguments"))[0] : value;
}

function commonJs(node: Node, whole: Node, scope: Scope): Declaration[] {
  const [target = "", value] = [field(node, "left")?.text, field(node, "right")];
  const name = /^(?:module\.)?exports\.([\w$]+)$/.exec(target)?.[1];
  const exported = (one: Declaration): Declaration => ({ ...one, marks: ["export"] });
  if (name && value?.type !== "identifier") return [exported(variableOf(name, node, whole, scope))];
  if (target !== "module.exports" || !value) return [];
  if (value.type !== "object")
    return statementOf(value, whole, scope).map((one) => ({ ...one, marks: ["default"] }));
  return named(value).flatMap((one) => {
    const fn = field(one, "value") ?? one;
    const key = field(one, "key")?.text ?? nameOf(one);
    return isFunction(fn) ? exported(callable(key, fn, one, scope)) : [];
  });
}

/** Names that a statement exports without declaring them. `from` is empty for the file's own. */
function exportsOf(node: Node): Forward[] {
  const from = field(node, "source")?.text.slice(1, -1) ?? "";
  if (node.type === "export_statement") {
    const value = field(node, "value");
    if (has(node, "*")) return [{ name: "*", original: "*", from }];
    if (!value) return specifiers(node, "export_specifier", from);
    const wrapped = named(field(value, "arguments"))[0] ?? value;
    return [{ name: "default", original: wrapped.text, from }];
  }
  const assignment = named(node, /^assignment_expression$/)[0];
  const [target = "", value] = [field(assignment, "left")?.text, field(assignment, "right")];
  const match = /^(?:module\.)?exports(?:\.([\w$]+))?$/.exec(target);
  if (!match || !value) return [];
  if (value.type !== "object") return [{ name: match[1] ?? "default", original: value.text, from }];
  return named(value).map((one) => ({
    name: (field(one, "key") ?? one).text,
    original: (field(one, "value") ?? one).text,
    from,
  }));
}

function specifiers(node: Node, type: string, from: string): Forward[] {
  if (field(node, "declaration")) return [];
  return node.descendantsOfType(type).map((one) => ({
    original: nameOf(one),
    name: field(one, "alias")?.text ?? nameOf(one),
    from,
  }));
}

function forwards(root: Node): Forward[] {
  const imported = named(root, /^import_statement$/).flatMap((node) =>
    specifiers(node, "import_specifier", field(node, "source")?.text.slice(1, -1) ?? ""),
  );
  return named(root)
    .flatMap(exportsOf)
    .flatMap((one) => {
      if (one.from) return one;
      const source = imported.find(({ name }) => name === one.original);
      return source ? { ...source, name: one.name } : [];
    });
}
