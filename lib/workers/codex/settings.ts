import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { parse } from "smol-toml";
import * as z from "zod";
import { realPath } from "../../process/paths";
import type { ToolState } from "../tool-state";
import { readRules, readUserText } from "../user-file";

const table = <T>(entry: z.ZodType<T>) => z.record(z.string(), entry).default({});
const configSchema = z.object({
  model_provider: z.string().default("openai"),
  model_providers: table(
    z.object({ requires_openai_auth: z.boolean().optional(), env_key: z.string().optional() }),
  ),
  projects: table(z.object({ trust_level: z.string().optional() })),
  mcp_servers: table(z.unknown()),
});

export function codexState(): ToolState {
  return {
    folder: process.env.CODEX_HOME || path.join(homedir(), ".codex"),
    settings: ["config.toml", "hooks.json", "AGENTS.md", "rules", "skills"],
  };
}

export function readConfig(folder = codexState().folder): z.infer<typeof configSchema> {
  return readRules(path.join(folder, "config.toml"), configSchema, parse);
}

/** Codex trusts by path, so it takes a worktree for a stranger's repository. */
export function trusts(checkout: string): boolean {
  return Object.entries(readConfig().projects).some(
    ([folder, { trust_level }]) =>
      trust_level === "trusted" && realPath(folder) === realPath(checkout),
  );
}

/** Whether a rule in one of these folders of settings keeps a command from running. */
export function forbidsCommands(folders: string[]): boolean {
  return folders
    .map((folder) => path.join(folder, "rules"))
    .filter((rules) => existsSync(rules))
    .flatMap((rules) => readdirSync(rules).map((name) => path.join(rules, name)))
    .some(
      (file) => file.endsWith(".rules") && /["'](forbidden|prompt)["']/.test(readUserText(file)),
    );
}
