import type { Finding } from "../../plan/finding";

export const MAX_BYTES = 10 * 1024 * 1024;
export const MAX_NODES = 5_000;
export const MAX_DEPTH = 64;
/** Counted with every alias expanded. */
export const MAX_VALUES = 500_000;
/** YAML parses far slower than JSON, so its words and punctuation have a limit of their own. */
export const MAX_YAML_TOKENS = 300_000;
export const MAX_MARKDOWN_LINES = 200_000;

/** Ends the reading of a file that cannot become a plan. It never leaves `lib/formats`. */
export class Unreadable extends Error {
  readonly finding: Finding;

  constructor(code: string, message: string, remedy: string, line = 1) {
    super(message);
    this.finding = { code, severity: "error", message, remedy, line };
  }
}

export function tooLarge(what: string, line?: number): Unreadable {
  return new Unreadable(
    "TOO-LARGE",
    `The file ${what}.`,
    "Split it into smaller, plainer plans.",
    line,
  );
}

export function tooDeep(line?: number): Unreadable {
  return tooLarge(`is nested more than ${MAX_DEPTH} levels deep`, line);
}

export function tooManyValues(line?: number): Unreadable {
  return tooLarge(
    `holds more than ${MAX_VALUES.toLocaleString("en")} values, aliases expanded`,
    line,
  );
}

export function duplicateKey(key: string, first: number, line: number): Unreadable {
  const message = `The key "${key}" appears twice, first on line ${first}.`;
  return new Unreadable("SYNTAX", message, "Keep one of the two.", line);
}

export function limitNodes(count: number): void {
  if (count <= MAX_NODES) return;
  throw tooLarge(
    `has ${count.toLocaleString("en")} nodes; the limit is ${MAX_NODES.toLocaleString("en")}`,
  );
}
