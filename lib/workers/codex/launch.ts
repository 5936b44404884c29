import path from "node:path";
import { realPath } from "../../process/paths";
import type { Dispatch } from "../dispatch";
import { HOOK_TIMEOUT_SECONDS, hookCommand } from "../guard-server";
import { instructionsWithSchema } from "../instructions";
import type { Program } from "../launch";
import { workFolders } from "../tool-state";
import { codexState, forbidsCommands, readConfig, trusts } from "./settings";

/** A JSON string is also a TOML string. */
const toml = (text: string): string => JSON.stringify(text);

/** How Codex is started. */
export function codexProgram(
  dispatch: Dispatch,
  guardEnv: Record<string, string>,
  turn: { prompt: string; thread: string | undefined },
): Program {
  const hooks = `[{hooks=[{type="command",command=${toml(hookCommand())},timeout=${HOOK_TIMEOUT_SECONDS}}]}]`;
  const trust = trustOf(dispatch);
  const config = [
    ...trust.config,
    ...(dispatch.mcp === "off" ? withoutMcp(trust.folders) : []),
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

  return {
    command: [
      ...["codex", "exec", "--json", "--skip-git-repo-check"],
      // Without this, Codex skips the guard in silence, as a hook that nobody has trusted.
      "--dangerously-bypass-hook-trust",
      ...sandboxOptions(dispatch, trust.folders),
      ...(dispatch.model ? [`--model=${dispatch.model}`] : []),
      ...config.flatMap((setting) => ["-c", setting]),
      // Without `--cd`, a thread goes on in the folder where it began.
      ...(turn.thread ? [`--cd=${dispatch.cwd}`, "resume", turn.thread] : []),
      "-",
    ],
    input: turn.prompt,
    env: guardEnv,
    state: codexState(),
  };
}

/** A trusted checkout's worktree is trusted too, so that its committed settings apply. */
function trustOf({ checkout, cwd }: Dispatch): { folders: string[]; config: string[] } {
  const own = codexState().folder;
  if (!checkout || !trusts(checkout)) return { folders: [own], config: [] };
  return {
    folders: [own, path.join(cwd, ".codex")],
    config: [`projects={${toml(realPath(cwd))}={trust_level="trusted"}}`],
  };
}

/** No one setting turns them all off. Apps and plugins bring servers too. */
function withoutMcp(folders: string[]): string[] {
  const names = new Set(folders.flatMap((folder) => Object.keys(readConfig(folder).mcp_servers)));
  const servers = [...names].map((name) => `${toml(name)}={enabled=false}`);
  return [`mcp_servers={${servers.join(",")}}`, "features.apps=false", "features.plugins=false"];
}

/** As Wavegate's sandbox does, it keeps writes in and leaves the network open. */
function sandboxOptions(dispatch: Dispatch, folders: string[]): string[] {
  if (!dispatch.ownSandbox) return ["--sandbox=danger-full-access"];
  return [
    "--sandbox=workspace-write",
    ...workFolders(dispatch).map((folder) => `--add-dir=${folder}`),
    ...["-c", "sandbox_workspace_write.network_access=true"],
    ...["-c", "sandbox_workspace_write.writable_roots=[]"],
    // A command that a rule allows runs outside the sandbox, and rules load all or not at all.
    ...(forbidsCommands(folders) ? [] : ["--ignore-rules"]),
  ];
}
