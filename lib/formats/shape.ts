import * as z from "zod";
import { suggestion, type Findings } from "./findings";
import { isRecord, partOf, type Path } from "./source/source";

/** A value with whatever was wrong in it left out. Lists keep their indexes. */
export type Salvaged<T> = T extends readonly (infer Item)[]
  ? (Salvaged<Item> | undefined)[]
  : T extends object
    ? { [Key in keyof T]?: Salvaged<T[Key]> }
    : T;

export interface ShapeRules {
  /** The code and weight of a wrong value at `path`. By default it is a `SCHEMA` error. */
  judge?(path: Path): { code: string; severity: "error" | "warning" } | undefined;
  /** The id of the node that `path` lies in. */
  nodeAt(path: Path): unknown;
}

/** A name. In YAML, `name: 1` is a number that nobody meant as one. */
export const nameSchema = z
  .union([z.string(), z.number()], "expected a name")
  .transform((name) => String(name).trim())
  .refine((name) => name !== "", "expected a name");

/** The sound members of a salvaged list, each with its index in the file. */
export function entriesOf<Item>(items: (Item | undefined)[] | undefined): [number, Item][] {
  return (items ?? []).flatMap((item, index): [number, Item][] =>
    item === undefined ? [] : [[index, item]],
  );
}

export function present<Item>(items: (Item | undefined)[] | undefined): Item[] {
  return (items ?? []).filter((item) => item !== undefined);
}

export function pathText(path: Path): string {
  const steps = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`));
  return steps.join("").replace(/^\./, "");
}

/**
 * Checks a file against its schema, value by value. Zod alone gives all or nothing, but a plan
 * with one wrong value must still be drawn. An unknown key is a warning in a plain object, an
 * error in a strict one, and passed over in a loose one.
 */
export function readShape<Schema extends z.ZodObject>(
  schema: Schema,
  findings: Findings,
  rules: ShapeRules,
): Salvaged<z.output<Schema>> {
  const subjectAt = (path: Path): { path: Path; node?: string } => ({
    path,
    node: nameSchema.safeParse(rules.nodeAt(path)).data,
  });

  function reject(path: Path, message: string, remedy: string): void {
    const { code, severity } = rules.judge?.(path) ?? { code: "SCHEMA", severity: "error" };
    findings[severity === "error" ? "error" : "warn"](code, subjectAt(path), message, remedy);
  }

  function read(declared: z.core.$ZodType, value: unknown, path: Path): unknown {
    const optional = declared instanceof z.ZodOptional;
    if (optional && (value === undefined || value === null)) return undefined;
    const inner = optional ? declared.unwrap() : declared;

    if (inner instanceof z.ZodObject && isRecord(value)) return readObject(inner, value, path);
    if (inner instanceof z.ZodArray && Array.isArray(value) && value.length > 0) {
      return value.map((item, index) => read(inner.element, item, [...path, index]));
    }
    if (inner instanceof z.ZodRecord && isRecord(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [
          key,
          read(inner.valueType, item, [...path, key]),
        ]),
      );
    }
    if (value === undefined) {
      reject(path, `${pathText(path)} is missing.`, `Add "${path.at(-1)}".`);
      return undefined;
    }
    const isQuotedNumber =
      inner instanceof z.ZodNumber && typeof value === "string" && /^\d+$/.test(value.trim());
    const { data, error } = z.safeParse(inner, isQuotedNumber ? Number(value) : value);
    if (error) {
      const problem = error.issues[0]?.message.replace(/^(Invalid \w+|Too \w+): /, "");
      reject(path, `${pathText(path)} is ${preview(value)}: ${problem}.`, "Correct the value.");
    }
    return data;
  }

  function readObject(object: z.ZodObject, value: Record<string, unknown>, path: Path): unknown {
    const known = Object.keys(object.shape);
    const { catchall } = object.def;
    for (const key of Object.keys(value)) {
      if (known.includes(key) || catchall instanceof z.ZodUnknown || key === "$schema") continue;
      const at = [...path, key];
      const message = `${pathText(at)} is not a known key. ${suggestion(key, known)}`.trim();
      const remedy = `The keys here are: ${known.join(", ")}.`;
      if (catchall) reject(at, message, remedy);
      else findings.warn("UNKNOWN-KEY", subjectAt(at), message, remedy);
    }
    return Object.fromEntries(
      Object.entries(object.shape).flatMap(([key, member]) => {
        // Where no key may be misspelt, none may be left blank and so pass for absent either.
        const isBlank = catchall instanceof z.ZodNever && value[key] === null;
        const expected = isBlank && member instanceof z.ZodOptional ? member.unwrap() : member;
        const result = read(expected, value[key], [...path, key]);
        return result === undefined ? [] : [[key, result]];
      }),
    );
  }

  return (read(schema, findings.source.value, []) ?? {}) as Salvaged<z.output<Schema>>;
}

/** For `ShapeRules.nodeAt`, where the nodes are the members of one top-level list. */
export function nodeIn(findings: Findings, list: string, idKey: string): (path: Path) => unknown {
  return (path) => path[0] === list && partOf(findings.source, [...path.slice(0, 2), idKey]).value;
}

function preview(value: unknown): string {
  if (Array.isArray(value)) return value.length === 0 ? "empty" : "a list";
  if (isRecord(value)) return "a mapping";
  const text = JSON.stringify(value);
  return text.length > 60 ? `${text.slice(0, 59)}…` : text;
}
