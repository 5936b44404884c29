import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { UserError } from "../plan/user-error";
import type { Options } from "../settings/settings";
import { CONFIG_FILE, keyOf, readConfig } from "./config";

/** Sets the keys of `changes`, and removes those that are `undefined`. Others stay as spelt. */
export async function writeConfig(repoDir: string, changes: Options): Promise<void> {
  const before = await readConfig(repoDir);
  const file = path.join(repoDir, CONFIG_FILE);
  const text = existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : "{}";
  const config = JSON.parse(text) as Record<string, unknown>;

  // The label named the worker that is being replaced.
  const kind = before.worker ?? (before.command === undefined ? undefined : "command");
  const stale = changes.worker && changes.worker !== kind ? { workerLabel: undefined } : {};
  for (const [key, value] of Object.entries({ ...stale, ...changes })) {
    const spellings = Object.keys(config).filter((spelling) => keyOf(spelling) === key);
    for (const spelling of spellings.length > 0 ? spellings : [key]) config[spelling] = value;
  }

  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const written = `${JSON.stringify(config, null, indent)}\n`;
  try {
    writeFileSync(file, text.includes("\r\n") ? written.replaceAll("\n", "\r\n") : written);
  } catch (error) {
    throw new UserError(`${file} cannot be written. ${(error as Error).message}`);
  }
}
