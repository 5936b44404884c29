import path from "node:path";
import * as z from "zod";
import type { Login } from "../backend";
import { parseJson } from "../json";
import { ask } from "../probe";
import { readState } from "../user-file";
import { codexState, readConfig } from "./settings";

/** Codex refreshes a token shortly before it expires. */
const REFRESH_AHEAD_MS = 5 * 60_000;

const authSchema = z.object({
  OPENAI_API_KEY: z.string().nullish(),
  tokens: z.object({ access_token: z.string() }).nullish(),
});

export const authFile = (): string => path.join(codexState().folder, "auth.json");

/** In the order in which `codex exec` chooses. It pays no heed to OPENAI_API_KEY. */
export async function findLogin(): Promise<Login | null> {
  const { model_provider: name, model_providers } = readConfig();
  const provider = model_providers[name];
  if (name !== "openai" && !provider?.requires_openai_auth) {
    const key = provider?.env_key ? `, by the key in ${provider.env_key}` : "";
    return { payer: `Your model provider "${name}"${key}` };
  }
  const auth = readState(authFile(), authSchema);
  if (process.env.CODEX_API_KEY) {
    const reason = "Codex will bill the API key in CODEX_API_KEY, not your ChatGPT plan.";
    const surprise = auth?.tokens ? { reason, fix: "unset CODEX_API_KEY" } : undefined;
    return { payer: "The API key in CODEX_API_KEY", surprise };
  }
  const [plan, key] = [
    { payer: "Your ChatGPT plan" },
    { payer: "The API key that Codex has stored" },
  ];
  if (auth?.tokens) return plan;
  if (auth?.OPENAI_API_KEY) return key;
  // The login may be in the system's keyring.
  const { output } = await ask("codex", "login", "status");
  if (/not logged in/i.test(output)) return null;
  return /ChatGPT/.test(output) ? plan : key;
}

export function isDueForRefresh(): boolean {
  const [, claims = ""] = readState(authFile(), authSchema)?.tokens?.access_token.split(".") ?? [];
  const { data } = z
    .object({ exp: z.number() })
    .safeParse(parseJson(Buffer.from(claims, "base64url").toString()));
  return data !== undefined && data.exp * 1000 < Date.now() + REFRESH_AHEAD_MS;
}
