import { homedir } from "node:os";
import path from "node:path";
import type { Dispatch } from "../dispatch";
import { HOOK_TIMEOUT_SECONDS, hookCommand } from "../guard-server";
import { instructionsWithSchema } from "../instructions";
import type { Program } from "../launch";
import { usesOwnSandbox, workFolders, type ToolState } from "../tool-state";

/** A JSON string is also a TOML string. */
const toml = (text: string): string => JSON.stringify(text);

/** How Codex is started. */
export function codexProgram(dispatch: Dispatch, guardEnv: Record<string, string>): Program {
  const hooks = `[{hooks=[{type="command",command=${toml(hookCommand())},timeout=${HOOK_TIMEOUT_SECONDS}}]}]`;
  const config = [
    'approval_policy="never"',
    `hooks.PreToolUse=${hooks}`,
    `hooks.PostToolUse=${hooks}`,
    "features.hooks=true",
    // Sub-agents' tokens are not reported, and a hosted search passes no hook.
    "agents.enabled=false",
    'web_search="disabled"',
    // --output-schema goes to an API whose strict mode refuses schemas with optional keys.
    `developer_instructions=${toml(instructionsWithSchema(dispatch))}`,
    ...(dispatch.agent?.tools.includes("Bash") === false ? ["features.shell_tool=false"] : []),
    ...(dispatch.effort ? [`model_reasoning_effort=${toml(dispatch.effort)}`] : []),
  ];
  const sandbox = usesOwnSandbox(dispatch)
    ? ["--sandbox=workspace-write", ...workFolders(dispatch).map((folder) => `--add-dir=${folder}`)]
    : ["--sandbox=danger-full-access"];

  return {
    command: [
      ...["codex", "exec", "--json", "--skip-git-repo-check"],
      // Without this, Codex skips the guard in silence, as a hook that nobody has trusted.
      "--dangerously-bypass-hook-trust",
      ...sandbox,
      ...(dispatch.model ? [`--model=${dispatch.model}`] : []),
      ...config.flatMap((setting) => ["-c", setting]),
      "-",
    ],
    input: dispatch.brief,
    env: guardEnv,
    state: codexState(),
  };
}

export function codexState(): ToolState {
  return {
    folder: process.env.CODEX_HOME || path.join(homedir(), ".codex"),
    settings: ["config.toml", "hooks.json", "AGENTS.md", "rules", "skills"],
  };
}
