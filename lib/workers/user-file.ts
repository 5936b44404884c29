import { existsSync, readFileSync } from "node:fs";
import type * as z from "zod";
import { UserError } from "../plan/user-error";

export function readUserText(file: string): string {
  return existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : "";
}

/** A file of rules. If it cannot be read, no worker starts, since it would start without them. */
export function readRules<T>(
  file: string,
  schema: z.ZodType<T>,
  parse: (text: string) => unknown = JSON.parse,
): T {
  try {
    const text = readUserText(file);
    return schema.parse(text.trim() ? parse(text) : {});
  } catch (error) {
    const { issues, message } = error as Partial<z.ZodError>;
    const [issue] = issues ?? [];
    const why = issue ? `${issue.path.join(".")}: ${issue.message}` : message?.split("\n")[0];
    throw new UserError(`${file} cannot be read, so its rules would not apply. ${why}`);
  }
}

/** A file that the agent writes for itself. If that is damaged, the agent will say so. */
export function readState<T>(...args: Parameters<typeof readRules<T>>): T | undefined {
  try {
    return readRules(...args);
  } catch {
    return undefined;
  }
}
