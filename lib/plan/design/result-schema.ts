type Schema = Record<string, unknown>;

const FROM_GIT = ["branch", "baseSha"];

function propertiesOf({ properties }: Schema): Schema {
  return typeof properties === "object" && properties !== null ? (properties as Schema) : {};
}

/** Those of `values` for which the schema has a place. */
export function declaredPart(schema: Schema | undefined, values: Schema): Schema {
  const properties = propertiesOf(schema ?? {});
  return Object.fromEntries(Object.entries(values).filter(([key]) => key in properties));
}

/** The schema that a worker in a worktree answers to: it is not asked what git knows. */
export function withoutGitFacts(schema: Schema): Schema {
  const filledIn = { description: "Leave this out. Wavegate fills it in." };
  const required: unknown[] = Array.isArray(schema.required) ? schema.required : [];
  return {
    ...schema,
    properties: {
      ...propertiesOf(schema),
      ...declaredPart(schema, Object.fromEntries(FROM_GIT.map((key) => [key, filledIn]))),
    },
    required: required.filter((key) => !FROM_GIT.includes(String(key))),
  };
}

/** A merge-gate's answer. Whatever reads it comes after a merge that passed. */
export function mergeResult(schema: Schema | undefined, head: string): Schema {
  const result = { green: true, integrationSha: head, targetMoved: false, findings: [], kept: [] };
  return declaredPart(schema, result);
}

/** `failedStep` counts from 0. */
export function smokeResult(
  schema: Schema | undefined,
  scratchDir: string,
  failedStep: number | null,
): Schema {
  return declaredPart(schema, { passed: failedStep === null, scratchDir, failedStep });
}
