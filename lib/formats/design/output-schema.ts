import { isRecord, type Path } from "../source/source";

export interface Looseness {
  path: Path;
  problem: string;
}

/** The places in a JSON Schema through which a result could carry unchecked data. */
export function* findLooseness(schema: unknown, path: Path = []): Generator<Looseness> {
  if (!isRecord(schema)) {
    yield { path, problem: "is not a schema object" };
    return;
  }
  if (
    (hasType(schema, "object") || "properties" in schema) &&
    schema.additionalProperties !== false
  ) {
    yield { path, problem: 'lacks "additionalProperties": false' };
  }
  for (const [name, property] of Object.entries(
    isRecord(schema.properties) ? schema.properties : {},
  )) {
    const at = [...path, "properties", name];
    if (
      isRecord(property) &&
      hasType(property, "string") &&
      mentionsJson(name, property.description)
    ) {
      yield { path: at, problem: "carries JSON inside a string" };
    }
    yield* findLooseness(property, at);
  }
  if ("items" in schema) yield* findLooseness(schema.items, [...path, "items"]);
  for (const key of ["anyOf", "oneOf", "allOf"]) {
    const options: unknown[] = Array.isArray(schema[key]) ? schema[key] : [];
    for (const [index, option] of options.entries())
      yield* findLooseness(option, [...path, key, index]);
  }
}

/** Those of `keys` that the schema does not require. */
export function notRequired(schema: Record<string, unknown>, keys: string[]): string[] {
  const required: unknown[] = Array.isArray(schema.required) ? schema.required : [];
  return keys.filter((key) => !required.includes(key));
}

function hasType(schema: Record<string, unknown>, type: string): boolean {
  return [schema.type].flat().includes(type);
}

function mentionsJson(name: string, description: unknown): boolean {
  return /json$/i.test(name) || (typeof description === "string" && /json/i.test(description));
}
