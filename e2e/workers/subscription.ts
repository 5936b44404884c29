import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { TLSSocket } from "node:tls";
import { onTestFinished } from "vitest";
import { needs } from "../support/needs";
import { writeIn } from "./agents";

const HOSTS = ["*.anthropic.com", "*.claude.com", "claude.ai", "chatgpt.com", "*.openai.com"];
const SCOPES = ["user:inference", "user:profile"];
const DAY = 86_400;
/** Long enough for workers that start together to overlap, as they do on a real network. */
const REFRESH_MS = 700;

export interface Subscription {
  /** The whole of the agent's environment, but for HOME and PATH. */
  env: Record<string, string>;
  requests: { path: string; credential: string }[];
  /** Writes both agents' logins afresh, with tokens that last this long. */
  signIn(seconds: number): void;
  /** From now on the plan's limit is reached, until this time in seconds. */
  limitUntil?: number;
}

const now = (): number => Math.floor(Date.now() / 1000);

function chatGptTokens(name: string, seconds: number) {
  const account = { chatgpt_plan_type: "pro", chatgpt_account_id: "scripted" };
  const claims = { exp: now() + seconds, "https://api.openai.com/auth": account };
  const parts = [{ alg: "none" }, claims].map((part) =>
    Buffer.from(JSON.stringify(part)).toString("base64url"),
  );
  const token = [...parts, name].join(".");
  return { id_token: token, access_token: token, refresh_token: name };
}

/**
 * Stands in for claude.ai and ChatGPT. It is the agents' proxy, answers for the providers' hosts
 * itself, and passes nothing on but requests for the scripted model.
 */
export async function startSubscription(home: string, modelUrl: string): Promise<Subscription> {
  needs("openssl");
  const { authority, ...credentials } = certify(home);
  let refreshed = false;

  const server = createServer((request, response) => {
    const { url = "", headers, method } = request;
    const credential = String(headers.authorization ?? headers["x-api-key"] ?? "");
    subscription.requests.push({ path: url, credential });
    const reply = (status: number, body: object, extra = {}): void =>
      void response
        .writeHead(status, { "content-type": "application/json", ...extra })
        .end(JSON.stringify(body));

    if (url.endsWith("/oauth/token")) {
      // A refresh token works once.
      if (refreshed) return reply(401, { error: { code: "refresh_token_reused" } });
      refreshed = true;
      const tokens = headers.host?.includes("openai")
        ? chatGptTokens("renewed", 10 * DAY)
        : {
            access_token: "sk-ant-oat01-renewed",
            refresh_token: "renewed",
            expires_in: DAY,
            scope: SCOPES.join(" "),
          };
      return void setTimeout(reply, REFRESH_MS, 200, tokens);
    }
    if (credential.endsWith("expired")) return reply(401, { error: { code: "token_expired" } });
    if (url.endsWith("/accounts/check")) {
      const routing = {
        workspace_backend_origin: "https://chatgpt.com",
        account_routing_override: "NO_CONSTRAINT",
      };
      return reply(200, { accounts: [{ id: "scripted", ...routing }] });
    }
    const target = url.endsWith("/codex/responses") ? "/v1/responses" : url;
    if (method !== "POST" || !target.startsWith("/v1/")) return reply(404, {});
    if (subscription.limitUntil) return reply(429, ...limitAnswer(subscription.limitUntil));
    const onward = forward(modelUrl + target, { method }, (answer) => {
      response.writeHead(answer.statusCode ?? 500, answer.headers).flushHeaders();
      answer.on("error", () => response.destroy()).pipe(response);
    });
    request.pipe(onward.on("error", () => response.destroy()));
  });
  server.on("connect", (_request, socket) => {
    socket.on("error", () => undefined).write("HTTP/1.1 200 OK\r\n\r\n");
    server.emit("connection", new TLSSocket(socket, { isServer: true, ...credentials }));
  });
  // Codex tries a WebSocket first, and takes this answer to mean HTTPS.
  server.on("upgrade", (_request, socket) => socket.end("HTTP/1.1 426 Upgrade Required\r\n\r\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());

  const subscription: Subscription = {
    env: {
      HTTPS_PROXY: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      NO_PROXY: "127.0.0.1",
      NODE_EXTRA_CA_CERTS: authority,
      SSL_CERT_FILE: authority,
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
      CLAUDE_CODE_MAX_RETRIES: "3",
    },
    requests: [],
    signIn: (seconds) => signIn(home, seconds),
  };
  subscription.signIn(DAY);
  return subscription;
}

function signIn(home: string, seconds: number): void {
  const name = seconds > 0 ? "current" : "expired";
  const claudeAiOauth = {
    accessToken: `sk-ant-oat01-${name}`,
    refreshToken: name,
    expiresAt: (now() + seconds) * 1000,
    scopes: SCOPES,
    subscriptionType: "pro",
  };
  const tokens = { ...chatGptTokens(name, seconds), account_id: "scripted" };
  writeIn(home, {
    ".claude/.credentials.json": { claudeAiOauth },
    ".claude.json": { oauthAccount: { emailAddress: "user@example.com" } },
    ".codex/auth.json": { auth_mode: "chatgpt", tokens, last_refresh: new Date() },
    // The scripted model cannot read compressed requests.
    ".codex/config.toml": `check_for_update_on_startup = false
analytics.enabled = false
features = { enable_request_compression = false, plugins = false, apps = false }
`,
  });
}

/** Each agent reads its own provider's part. */
function limitAnswer(reset: number): [body: object, headers: object] {
  const headers = {
    "anthropic-ratelimit-unified-status": "rejected",
    "anthropic-ratelimit-unified-representative-claim": "five_hour",
    "anthropic-ratelimit-unified-reset": reset,
    "retry-after": reset - now(),
    "x-codex-primary-used-percent": 100,
    "x-codex-primary-window-minutes": 300,
    "x-codex-primary-reset-at": reset,
  };
  return [
    { error: { type: "usage_limit_reached", message: "Used up.", resets_at: reset } },
    headers,
  ];
}

/** Codex does not take a certificate that is its own authority, so there are two. */
function certify(folder: string): { authority: string; cert: Buffer; key: Buffer } {
  const make = (name: string, ...more: string[]): void => {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"];
    const files = ["-keyout", `${name}.key`, "-out", `${name}.pem`];
    execFileSync("openssl", ["req", "-x509", ...key, ...files, "-subj", `/CN=${name}`, ...more], {
      cwd: folder,
      stdio: "pipe",
    });
  };
  make("authority");
  make(
    "provider",
    ...["-CA", "authority.pem", "-CAkey", "authority.key", "-addext", "basicConstraints=CA:FALSE"],
    ...["-addext", `subjectAltName=${HOSTS.map((host) => `DNS:${host}`).join()}`],
  );
  const read = (name: string): Buffer => readFileSync(path.join(folder, name));
  return {
    authority: path.join(folder, "authority.pem"),
    cert: read("provider.pem"),
    key: read("provider.key"),
  };
}
