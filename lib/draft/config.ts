import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { closest } from "fastest-levenshtein";
import { stated } from "../formats/reading";
import { UserError } from "../plan/user-error";
import { optionsSchema, type Options } from "../settings/settings";

export const CONFIG_FILE = "wavegate.config.json";

const KEYS = Object.keys(optionsSchema.shape);
const LISTS = [
  "check",
  "optionalCheck",
  "install",
  "setup",
  "copy",
  "caches",
  "repo",
  "protect",
  "fix",
];

/** The repository's own defaults for the flags of `run`. */
export async function readConfig(repoDir: string): Promise<Options> {
  const file = path.join(repoDir, CONFIG_FILE);
  if (!existsSync(file)) return {};
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder().decode(await readFile(file)));
  } catch (error) {
    throw new UserError(`${file} is not JSON in UTF-8: ${(error as Error).message}`);
  }
  if (value === null || typeof value !== "object" || Array.isArray(value)) {
    throw new UserError(`${file} must hold one JSON object, whose keys are the flags of "run".`);
  }
  const entries = Object.entries(value).filter(([key]) => key !== "$schema");
  return parseOptions(Object.fromEntries(entries.map((entry) => asOption(entry, file))), file);
}

/** A key may be spelt as its flag is. */
export function keyOf(spelling: string): string {
  return spelling.replace(/[-_](\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** A list of one needs no brackets. */
function asOption([spelling, value]: [string, unknown], file: string): [string, unknown] {
  const key = keyOf(spelling);
  if (!KEYS.includes(key)) {
    throw new UserError(`${file} has the unknown key "${spelling}". Try "${closest(key, KEYS)}".`);
  }
  if (key === "repo" && value && typeof value === "object" && !Array.isArray(value)) {
    return [key, Object.entries(value).map(([name, dir]) => `${name}=${String(dir)}`)];
  }
  return [key, LISTS.includes(key) && typeof value === "string" ? [value] : value];
}

export function parseOptions(value: unknown, source: string): Options {
  const { data, error } = optionsSchema.safeParse(value);
  if (data) return stated(data);
  const problems = error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`);
  throw new UserError(`${source} is not valid. ${problems.join("; ")}.`);
}

/** `flags` over the environment, as one layer: a run freezes both. */
export function withEnvironment(flags: Options): Options {
  const sandbox = process.env.WAVEGATE_SANDBOX || undefined;
  return layered(parseOptions({ sandbox }, "WAVEGATE_SANDBOX"), flags);
}

/** A command given alone asks for the command worker, whichever worker the layer below names. */
export function layered(below: Options, above: Options): Options {
  const impliesWorker = above.command !== undefined && above.worker === undefined;
  const changesWorker = impliesWorker || above.worker !== undefined;
  return stated({
    ...below,
    ...(changesWorker && { workerLabel: undefined }),
    ...stated(above),
    ...(impliesWorker && { worker: "command" }),
    ...(below.repo && above.repo && { repo: [...below.repo, ...above.repo] }),
  });
}
