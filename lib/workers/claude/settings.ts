import { homedir } from "node:os";
import path from "node:path";
import * as z from "zod";
import type { ToolState } from "../tool-state";
import { readRules, readState } from "../user-file";

const strings = z.array(z.string()).default([]);
const settingsSchema = z.looseObject({
  env: z.record(z.string(), z.coerce.string()).default({}),
  apiKeyHelper: z.string().optional(),
  hooks: z.record(z.string(), z.array(z.unknown())).default({}),
  permissions: z
    .object({ allow: strings, ask: strings, deny: strings, additionalDirectories: strings })
    .prefault({}),
  sandbox: z
    .object({
      excludedCommands: strings,
      filesystem: z.object({ allowWrite: strings }).prefault({}),
    })
    .prefault({}),
});
export type ClaudeSettings = z.infer<typeof settingsSchema>;

export function claudeState(): ToolState {
  return {
    folder: process.env.CLAUDE_CONFIG_DIR || path.join(homedir(), ".claude"),
    settings: ["settings.json", "CLAUDE.md", "agents", "commands", "hooks", "plugins", "skills"],
  };
}

/** Claude Code loads these by itself. */
export function userSettings(): ClaudeSettings {
  const file = path.join(claudeState().folder, "settings.json");
  return readState(file, settingsSchema) ?? settingsSchema.parse({});
}

/** These are ignored by git, so no worktree has them. */
export function localSettings(checkout: string | undefined): ClaudeSettings {
  if (!checkout) return settingsSchema.parse({});
  return readRules(path.join(checkout, ".claude/settings.local.json"), settingsSchema);
}
