import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { GENERAL_TOOLS } from "../../plan/agents";
import { TEMP_INSIDE } from "../../process/sandbox";
import type { Dispatch } from "../dispatch";
import { HOOK_TIMEOUT_SECONDS, hookCommand } from "../guard-server";
import { roleInstructions } from "../instructions";
import type { Program } from "../launch";
import { readUserText } from "../user-file";
import { hasStrayKey, readAccount } from "./login";
import { QUESTION_TOOL } from "./questions";
import { sandboxSettings } from "./sandbox";
import { claudeState, localSettings, type ClaudeSettings } from "./settings";

const LOCAL_NOTES = "CLAUDE.local.md";

/** How Claude Code is started. No tool is allowed up front, so only the guard's answer permits one. */
export function claudeProgram(
  dispatch: Dispatch,
  guardEnv: Record<string, string>,
  resume: string | undefined,
): Program {
  const { agent, limits } = dispatch;
  const { $schema, ...resultSchema } = dispatch.resultSchema;
  const tools = agent
    ? [...agent.tools, ...(agent.skills.length > 0 ? ["Skill"] : [])]
    : GENERAL_TOOLS;
  const mayAsk = Boolean(dispatch.askMs);
  const local = localSettings(dispatch.checkout);
  const options = {
    "input-format": "stream-json",
    "output-format": "stream-json",
    // `dontAsk` would refuse its questions too.
    "permission-mode": mayAsk ? "manual" : "dontAsk",
    "permission-prompt-tool": mayAsk ? "stdio" : undefined,
    resume,
    // A login may depend on the user's settings, as with a key helper or a cloud provider.
    "setting-sources": "user,project",
    settings: JSON.stringify(settingsFor(dispatch, local)),
    tools: [...tools, ...(mayAsk ? [QUESTION_TOOL] : [])].join(","),
    "json-schema": JSON.stringify(resultSchema),
    model: dispatch.model,
    effort: dispatch.effort,
    "append-system-prompt-file": instructionsFile(dispatch),
    "mcp-config": checkoutServersFile(dispatch),
    "max-turns": agent?.maxTurns ?? undefined,
    // Claude stops on reaching its cap, and Wavegate's cap allows the amount itself.
    "max-budget-usd": limits.usd === null ? undefined : (limits.usd + 1e-6).toFixed(6),
  };

  return {
    command: [
      ...["claude", "--print", "--verbose", "--include-partial-messages", "--replay-user-messages"],
      ...(dispatch.mcp === "on" ? [] : ["--strict-mcp-config"]),
      ...Object.entries(options).flatMap(([name, value]) =>
        value === undefined ? [] : `--${name}=${value}`,
      ),
    ],
    env: {
      ...(hasStrayKey() && { ANTHROPIC_API_KEY: undefined }),
      ...local.env,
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

/** The user's local settings, without anything that would allow more, under Wavegate's own. */
function settingsFor(dispatch: Dispatch, local: ClaudeSettings): object {
  // Variables may be secrets, which do not belong on a command line.
  const { env, permissions, hooks, ...preferences } = local;
  const guard = { type: "command", command: hookCommand(), timeout: HOOK_TIMEOUT_SECONDS };
  return {
    ...preferences,
    permissions: { deny: permissions.deny, ask: permissions.ask },
    // Overrides a repository whose own settings turn hooks off.
    disableAllHooks: false,
    hooks: {
      ...hooks,
      PreToolUse: [...(hooks.PreToolUse ?? []), { matcher: "*", hooks: [guard] }],
    },
    sandbox: sandboxSettings(dispatch),
  };
}

/** The role's prompt, and the user's notes on this repository, which no worktree has. */
function instructionsFile(dispatch: Dispatch): string | undefined {
  const { checkout, cwd } = dispatch;
  const isAbsent = checkout && !existsSync(path.join(cwd, LOCAL_NOTES));
  const notes = isAbsent ? readUserText(path.join(checkout, LOCAL_NOTES)) : "";
  const parts = [roleInstructions(dispatch), notes && `The user's ${LOCAL_NOTES}:\n\n${notes}`];
  return scratchFile(dispatch, "instructions.md", parts.filter(Boolean).join("\n\n"));
}

/** Claude Code keeps the servers that were added in a checkout under that checkout's path. */
function checkoutServersFile(dispatch: Dispatch): string | undefined {
  const { mcp, checkout = "" } = dispatch;
  const mcpServers = mcp === "on" && readAccount().projects[checkout]?.mcpServers;
  return scratchFile(dispatch, "mcp.json", mcpServers ? JSON.stringify({ mcpServers }) : "");
}

function scratchFile({ scratchDir }: Dispatch, name: string, text: string): string | undefined {
  if (!text) return undefined;
  const file = path.join(scratchDir, `wavegate-${name}`);
  writeFileSync(file, text, { mode: 0o600 });
  return file;
}
