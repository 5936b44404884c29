import { constants } from "node:fs";
import { open } from "node:fs/promises";
import path from "node:path";
import type { ErrorObject } from "ajv";
import type { Dispatch } from "./dispatch";
import { parseJson } from "./json";

const MAX_BYTES = 4_000_000;

/** Neither key is present when the worker gave no result. */
export interface CheckedResult {
  result?: unknown;
  problem?: string;
}

export function resultFile(dispatch: Dispatch): string {
  return path.join(dispatch.scratchDir, "wavegate-result.json");
}

/** The result file comes first, because a last message is only guessed to be a result. */
export async function collectResult(dispatch: Dispatch, answer: unknown): Promise<CheckedResult> {
  const written = await readResultFile(resultFile(dispatch));
  if (written.problem) return written;
  const result = written.result === undefined ? answer : written.result;
  if (result === undefined) return {};
  const problem = await findMismatch(dispatch.resultSchema, result);
  return problem ? { problem } : { result };
}

async function readResultFile(file: string): Promise<CheckedResult> {
  const notAFile = { problem: "Its result is not a plain, readable file." };
  // A link could lead to what the sandbox hides, and a pipe would never end.
  const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  const handle = await open(file, flags).catch((error: NodeJS.ErrnoException) => error);
  if (handle instanceof Error) return handle.code === "ENOENT" ? {} : notAFile;
  try {
    const stats = await handle.stat();
    if (!stats.isFile()) return notAFile;
    if (stats.size > MAX_BYTES) return { problem: `Its result is over ${MAX_BYTES / 1e6} MB.` };
    const text = (await handle.readFile("utf8")).trim();
    if (text === "") return {};
    const result = parseJson(text);
    return result === undefined ? { problem: "Its result is not valid JSON." } : { result };
  } finally {
    await handle.close();
  }
}

export async function findMismatch(
  { $schema, ...schema }: Record<string, unknown>,
  result: unknown,
): Promise<string | undefined> {
  // Loaded late, so that no worker's start waits for it.
  const Validator = String($schema).includes("2020-12")
    ? (await import("ajv/dist/2020")).Ajv2020
    : (await import("ajv")).Ajv;
  const ajv = new Validator({ strict: false, allErrors: true, validateFormats: false });
  try {
    if (ajv.validate(schema, result)) return undefined;
  } catch (error) {
    return `The schema of its result is not valid: ${(error as Error).message}`;
  }
  const errors = ajv.errorsText(ajv.errors?.slice(0, 10).map(withNames), { dataVar: "result" });
  return `Its result does not fit the schema: ${errors}.`;
}

/** Ajv's own words leave out which property is one too many, and which values are allowed. */
function withNames(error: ErrorObject): ErrorObject {
  const { additionalProperty, unevaluatedProperty, allowedValues, allowedValue } = error.params;
  const extra: unknown = additionalProperty ?? unevaluatedProperty;
  if (typeof extra === "string")
    return { ...error, message: `must not have the property '${extra.slice(0, 100)}'` };
  const allowed: unknown = allowedValues ?? allowedValue;
  if (allowed === undefined) return error;
  return { ...error, message: `${error.message}: ${JSON.stringify(allowed)}` };
}
