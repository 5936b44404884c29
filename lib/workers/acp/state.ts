import { homedir } from "node:os";
import path from "node:path";
import { claudeState } from "../claude/launch";
import { codexState } from "../codex/launch";
import type { ToolState } from "../tool-state";

/** The protocol does not say where an agent keeps its state, so only known agents are served. */
export function acpState(command: string): ToolState | undefined {
  if (/\bgemini\b/.test(command)) {
    return {
      folder: path.join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini"),
      settings: ["settings.json", "GEMINI.md", "commands", "extensions", "policies", "skills"],
    };
  }
  if (/\bclaude\b/.test(command)) return claudeState();
  return /\bcodex\b/.test(command) ? codexState() : undefined;
}
