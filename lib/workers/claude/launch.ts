import { homedir } from "node:os";
import path from "node:path";
import { GENERAL_TOOLS } from "../../plan/agents";
import { TEMP_INSIDE } from "../../process/sandbox";
import type { Dispatch } from "../dispatch";
import { HOOK_TIMEOUT_SECONDS, hookCommand } from "../guard-server";
import { roleInstructions } from "../instructions";
import type { Program } from "../launch";
import { usesOwnSandbox, workFolders, type ToolState } from "../tool-state";

/** How Claude Code is started. No tool is allowed up front, so only the guard's answer permits one. */
export function claudeProgram(dispatch: Dispatch, guardEnv: Record<string, string>): Program {
  const { agent, limits } = dispatch;
  const { $schema, ...resultSchema } = dispatch.resultSchema;
  const tools = agent
    ? [...agent.tools, ...(agent.skills.length > 0 ? ["Skill"] : [])]
    : GENERAL_TOOLS;
  const options = {
    "input-format": "stream-json",
    "output-format": "stream-json",
    "permission-mode": "dontAsk",
    // A login may depend on the user's settings, as with a key helper or a cloud provider.
    "setting-sources": "user,project",
    settings: JSON.stringify(settingsFor(dispatch)),
    tools: tools.join(","),
    "json-schema": JSON.stringify(resultSchema),
    model: dispatch.model,
    effort: dispatch.effort,
    "append-system-prompt": roleInstructions(dispatch) || undefined,
    "max-turns": agent?.maxTurns ?? undefined,
    // Claude stops on reaching its cap, and Wavegate's cap allows the amount itself.
    "max-budget-usd": limits.usd === null ? undefined : (limits.usd + 1e-6).toFixed(6),
  };

  return {
    command: [
      ...["claude", "--print", "--verbose", "--include-partial-messages", "--strict-mcp-config"],
      ...Object.entries(options).flatMap(([name, value]) =>
        value === undefined ? [] : `--${name}=${value}`,
      ),
    ],
    env: {
      ...guardEnv,
      // Each of these two turns hooks off without a word.
      CLAUDE_CODE_SIMPLE: undefined,
      CLAUDE_CODE_SAFE_MODE: undefined,
      CLAUDECODE: undefined,
      // With nothing in the background, its first result is its last.
      CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
      CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
      ...(dispatch.confinement && { CLAUDE_CODE_TMPDIR: TEMP_INSIDE }),
    },
    state: claudeState(),
  };
}

function settingsFor(dispatch: Dispatch): object {
  const hook = { type: "command", command: hookCommand(), timeout: HOOK_TIMEOUT_SECONDS };
  return {
    // Overrides a repository whose own settings turn hooks off.
    disableAllHooks: false,
    hooks: { PreToolUse: [{ matcher: "*", hooks: [hook] }] },
    sandbox: {
      enabled: usesOwnSandbox(dispatch),
      allowUnsandboxedCommands: false,
      failIfUnavailable: false,
      filesystem: { allowWrite: workFolders(dispatch) },
    },
  };
}

export function claudeState(): ToolState {
  return {
    folder: process.env.CLAUDE_CONFIG_DIR || path.join(homedir(), ".claude"),
    settings: ["settings.json", "CLAUDE.md", "agents", "commands", "hooks", "plugins", "skills"],
  };
}
