import { mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

/** Filled by scripts/install-agents.mjs. */
export const AGENT_PROGRAMS = path.join(homedir(), ".cache/wavegate-test-agents/node_modules/.bin");

/** Writes files below `folder`, objects as JSON. */
export function writeIn(folder: string, files: Record<string, string | object>): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
  }
}

/**
 * Sets `home` up so that each agent talks to the scripted model alone, and returns the whole
 * environment for it. Nothing is inherited, so no real key or login can be reached.
 */
export function agentEnvironment(home: string, modelUrl: string): Record<string, string> {
  const write = (file: string, text: string): void => writeIn(home, { [file]: text });
  write(
    ".codex/config.toml",
    `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
features.apps = false

[model_providers.scripted]
name = "scripted"
base_url = "${modelUrl}/v1"
env_key = "SCRIPTED_API_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 2
`,
  );
  write(
    ".gemini/settings.json",
    JSON.stringify({
      security: { auth: { selectedType: "gemini-api-key" } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 2 },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      model: { name: "gemini-2.5-pro" },
    }),
  );

  return {
    HOME: home,
    PATH: [AGENT_PROGRAMS, path.dirname(process.execPath), "/usr/bin", "/bin"].join(":"),
    ANTHROPIC_BASE_URL: modelUrl,
    ANTHROPIC_API_KEY: "dummy-key",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    // Each agent is told to give up early. Left alone, Claude Code tries for three minutes.
    CLAUDE_CODE_MAX_RETRIES: "3",
    SCRIPTED_API_KEY: "dummy-key",
    GOOGLE_GEMINI_BASE_URL: modelUrl,
    GEMINI_API_KEY: "dummy-key",
    // Halves its start-up time, which it otherwise spends on starting itself again.
    GEMINI_CLI_NO_RELAUNCH: "true",
  };
}
