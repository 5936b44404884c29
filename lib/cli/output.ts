import { styleText, stripVTControlCharacters } from "node:util";
import { isExplained, type UserError } from "../plan/user-error";
import { inert } from "../text/inert";

export interface Printing {
  json?: boolean;
}

const INTERRUPTED_EXIT = 130;

type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

// Text from plans, workers and repositories must not be able to drive the terminal.
export { inert };

export function styled(style: Style, text: string): string {
  const colours = process.stdout.isTTY && process.stdout.hasColors();
  return colours ? styleText(style, inert(text)) : inert(text);
}

export function stateWord(state: string): string {
  if (["done", "landed"].includes(state)) return styled("green", state);
  if (["blocked", "failed", "out-of-scope", "over-budget"].includes(state))
    return styled("red", state);
  return styled(state === "running" ? "cyan" : state === "pending" ? "dim" : "yellow", state);
}

export function printJson(value: unknown): void {
  console.log(jsonText(value));
}

export function jsonText(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(/[\u007f-\u009f]/g, escapeControl);
}

function escapeControl(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** For people only: with `--json`, stdout is kept for the one value. */
export function tell(text: string, { json }: Printing): void {
  (json ? console.error : console.log)(text);
}

export function lines(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function table(rows: string[][], indent = "  "): string {
  const width = (cell = ""): number => stripVTControlCharacters(cell).length;
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, width(row[column])), 0),
  );
  const pad = (cell: string, column: number): string =>
    cell + " ".repeat((widths[column] ?? 0) - width(cell));
  return rows.map((row) => (indent + row.map(pad).join("  ")).trimEnd()).join("\n");
}

/** One word for a shell, quoted only if it has to be. */
export function word(text: string): string {
  return inert(/^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
}

export function reportFailure(error: unknown, json: boolean, context: object = {}): void {
  const message = error instanceof Error ? error.message : String(error);
  const isSystemError = error instanceof Error && "syscall" in error;
  const explained = isExplained(error) || isSystemError;
  console.error(inert(explained ? message : `Wavegate failed unexpectedly: ${message}`));
  if (process.env.WAVEGATE_DEBUG) console.error(error);
  if (json) printJson({ ...context, error: message, findings: (error as UserError).findings });
  process.exitCode = 1;
}

/** Until the returned function is called, Ctrl-C ends only this process, and says what goes on. */
export function leaveOnInterrupt(farewell: string): () => void {
  const leave = (): void => {
    console.error(`\n${farewell}`);
    process.exit(INTERRUPTED_EXIT);
  };
  process.once("SIGINT", leave);
  return () => process.off("SIGINT", leave);
}
