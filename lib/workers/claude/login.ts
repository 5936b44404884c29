import { homedir } from "node:os";
import path from "node:path";
import * as z from "zod";
import type { Login } from "../backend";
import { ask } from "../probe";
import { readState } from "../user-file";
import { claudeState, localSettings, userSettings } from "./settings";

const PROVIDERS = {
  CLAUDE_CODE_USE_BEDROCK: "Amazon Bedrock",
  CLAUDE_CODE_USE_VERTEX: "Google Vertex AI",
  CLAUDE_CODE_USE_FOUNDRY: "Microsoft Foundry",
};
/** Claude Code remembers a key by its end. */
const KEY_END = 20;

const keys = z.array(z.string()).default([]);
const accountSchema = z.object({
  oauthAccount: z.object({}).nullish(),
  primaryApiKey: z.string().nullish(),
  customApiKeyResponses: z.object({ approved: keys, rejected: keys }).prefault({}),
  projects: z.record(z.string(), z.object({ mcpServers: z.unknown().optional() })).catch({}),
});
type Account = z.infer<typeof accountSchema>;

export function readAccount(): Account {
  const file = path.join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json");
  return readState(file, accountSchema) ?? accountSchema.parse({});
}

/**
 * Claude Code asks before it uses an exported key, but not with `--print`, where it bills even one
 * that was turned down. So a key that it would not use unasked is kept from it.
 */
export function hasStrayKey({ oauthAccount, customApiKeyResponses } = readAccount()): boolean {
  const end = process.env.ANTHROPIC_API_KEY?.slice(-KEY_END);
  if (!end || !oauthAccount || customApiKeyResponses.approved.includes(end)) return false;
  // With an address of the user's own, the key is meant for that address.
  return customApiKeyResponses.rejected.includes(end) || !process.env.ANTHROPIC_BASE_URL;
}

/** In the order in which Claude Code chooses. */
export async function findLogin(checkout?: string): Promise<Login | null> {
  const account = readAccount();
  const [user, local] = [userSettings(), localSettings(checkout)];
  const stray = hasStrayKey(account);
  const env: Record<string, unknown> = {
    ...process.env,
    ...(stray && { ANTHROPIC_API_KEY: undefined }),
    ...local.env,
    ...user.env,
  };
  const isOn = (name: string): boolean => /^(1|true|yes|on)$/i.test(String(env[name]));
  const provider = Object.entries(PROVIDERS).find(([name]) => isOn(name));
  if (provider) return { payer: `Your ${provider[1]} account` };

  const variable = ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY"].find((name) => env[name]);
  if (variable) {
    const reason = `Claude Code will bill the API key in ${variable}, not your subscription.`;
    const surprise = account.oauthAccount ? { reason, fix: `unset ${variable}` } : undefined;
    return { payer: `The API key in ${variable}`, surprise };
  }
  if (local.apiKeyHelper ?? user.apiKeyHelper) return { payer: "The API key of your apiKeyHelper" };
  if (env.CLAUDE_CODE_OAUTH_TOKEN) return { payer: "The subscription in CLAUDE_CODE_OAUTH_TOKEN" };
  if (account.primaryApiKey) return { payer: "Your Claude Console account, by API key" };

  const unused = stray ? ", not the API key in ANTHROPIC_API_KEY" : "";
  const subscription = { payer: `Your Claude subscription${unused}` };
  const credentials = path.join(claudeState().folder, ".credentials.json");
  if (readState(credentials, z.object({ claudeAiOauth: z.object({}) }))) return subscription;
  // A Mac keeps the login in its keychain.
  const { output } = await ask("claude", "auth", "status");
  if (/"loggedIn":\s*false/.test(output)) return null;
  const isSubscription = stray || /"authMethod":\s*"claude\.ai"/.test(output);
  return isSubscription ? subscription : { payer: "The login that Claude Code has stored" };
}
