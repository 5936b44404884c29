import { chmodSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { probeTools } from "../../lib/draft/tool-probes";
import { faultIn, Retries } from "../../lib/workers/faults";
import { probeAgent } from "../../lib/workers/installed";
import { Monitor } from "../../lib/workers/monitor";
import { scratch } from "../support/scratch";
import { writeIn } from "./agents";
import { createBench } from "./bench";
import { replaceEnvironment } from "./scripted";

const LOGGED_OUT = `case $1 in --version) echo 1.2.3;; *) echo '{"loggedIn": false} Not logged in'; exit 1;; esac`;

/** Puts programs in place of both agents, and returns the PATH that has them. */
function stubAgents(folder: string, script: string): string {
  for (const name of ["claude", "codex"]) {
    writeIn(folder, { [`bin/${name}`]: `#!/bin/sh\n${script}\n` });
    chmodSync(path.join(folder, "bin", name), 0o755);
  }
  return `${folder}/bin:/usr/bin:/bin`;
}

const KEY = { ANTHROPIC_API_KEY: "a-key" };
const claudeAi = (answers = {}) => ({
  ".claude.json": { oauthAccount: {}, customApiKeyResponses: answers },
  ".claude/.credentials.json": { claudeAiOauth: {} },
});
const CHATGPT = { ".codex/auth.json": { tokens: { access_token: "" } } };

test.each([
  ["claude", {}, {}, "problem", /not logged in.* claude auth login/],
  ["claude", KEY, {}, "ok", /API key in ANTHROPIC_API_KEY/],
  ["claude", {}, claudeAi(), "ok", /subscription/],
  ["claude", KEY, claudeAi(), "ok", /subscription, not the API key/],
  ["claude", KEY, claudeAi({ rejected: ["a-key"] }), "ok", /subscription, not the API key/],
  [
    "claude",
    KEY,
    claudeAi({ approved: ["a-key"] }),
    "warning",
    /will bill.* unset ANTHROPIC_API_KEY/,
  ],
  [
    "claude",
    { ...KEY, ANTHROPIC_BASE_URL: "http://127.0.0.1:1" },
    claudeAi(),
    "warning",
    /will bill/,
  ],
  [
    "claude",
    {},
    { ".claude/settings.json": { env: { CLAUDE_CODE_USE_BEDROCK: 1 } } },
    "ok",
    /Bedrock/,
  ],
  ["claude", {}, { ".claude/settings.local.json": { apiKeyHelper: "pass" } }, "ok", /apiKeyHelper/],
  [
    "claude",
    KEY,
    { ".claude/settings.local.json": "{,}" },
    "problem",
    /settings.local.json cannot be read/,
  ],
  ["codex", {}, {}, "problem", /not logged in.* codex login/],
  ["codex", { OPENAI_API_KEY: "a-key" }, CHATGPT, "ok", /ChatGPT/],
  ["codex", { CODEX_API_KEY: "a-key" }, CHATGPT, "warning", /will bill.* unset CODEX_API_KEY/],
  ["codex", {}, { ".codex/config.toml": 'model_provider = "own"' }, "ok", /provider "own"/],
  ["codex", {}, { ".codex/config.toml": "= =" }, "problem", /config.toml cannot be read/],
] as const)("who pays for %s, given %j and %j", async (kind, env, files, state, said) => {
  const { home } = createBench();
  const inherited = { ...process.env };
  onTestFinished(() => replaceEnvironment(inherited));
  replaceEnvironment({ HOME: home, PATH: stubAgents(home, LOGGED_OUT), ...env });
  writeIn(home, files);
  const last = (await probeAgent(kind, home)).probes.at(-1);

  expect(last?.state).toBe(state);
  expect(`${last?.detail} ${last?.fix}`).toMatch(said);
});

test("doctor and the review name the same problems, each with its command", async () => {
  const project = scratch({ "package.json": "{}", "pnpm-lock.yaml": "" });
  const stub = "echo 'Error: native binary not installed.' >&2; exit 1";
  project.env.PATH = stubAgents(project.root, stub);
  const plan = project.plan({ a: ["a"] });
  const { checks } = await project.json("doctor");
  const review = await project.cli("run", plan, "--dry-run", "--worker=claude", "--install=pnpm i");

  for (const [id, fix] of [
    ["claude", "--allow-scripts=@anthropic-ai/claude-code"],
    ["tool-pnpm", "npm install -g pnpm"],
  ]) {
    const check = checks.find((one) => one.id === id);
    // The machine may have its own pnpm beside the system's programs.
    if (id === "tool-pnpm" && check.state === "ok") continue;
    expect(check).toMatchObject({ state: "problem", fix: expect.stringContaining(fix) });
    expect(review.stdout).toContain(fix);
  }
});

test("--mcp is a flag and a config key, and the approval covers it", async () => {
  const project = scratch();
  project.env.PATH = stubAgents(project.root, LOGGED_OUT);
  const run = ["run", project.plan({ a: ["a"] }), "--fresh", "--worker=claude"];
  const plain = await project.json(...run);
  const flagged = await project.json(...run, "--mcp=on");
  project.write({ "wavegate.config.json": '{"mcp": "on"}' });

  expect(flagged.hash).not.toBe(plain.hash);
  expect((await project.cli(...run, "--dry-run")).stdout).toMatch(/MCP servers +Yours/);
});

test("the tools that commands start are found wherever they stand", async () => {
  const commands = ["cd web && CI=1 pnpm test", "(uv sync; echo go)", "pytest", "./make"];
  expect((await probeTools(commands)).map(({ name }) => name).sort()).toEqual(["pnpm", "uv"]);
});

test.each([
  ["404 model_not_found", "model"],
  ["The 'gpt-x' model is not supported when using Codex with a ChatGPT account.", "model"],
  ["The model `gpt-x` does not exist or you do not have access to it.", "model"],
  ["Your access token could not be refreshed. Please log out and sign in again.", "login"],
  ["You’ve hit your usage limit. Log in to buy more.", "rate-limit"],
  ["529: overloaded", "service"],
])("%j is a fault of the %s", (message, cause) => {
  expect(faultIn(message)).toBe(cause);
});

test("an agent may retry for as long as a stall may last, and then ends with the true cause", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { dispatch } = createBench();
  const monitor = new Monitor(
    { ...dispatch, limits: { ...dispatch.limits, ms: 1e9 } },
    { signal: new AbortController().signal, onEvent() {} },
  );
  const retries = new Retries(monitor, dispatch.stallMs);
  const failFor = (tenths: number): void => {
    for (let tries = 0; tries < tenths; tries++) {
      retries.failed("500: server_error");
      vi.advanceTimersByTime(dispatch.stallMs / 10);
    }
  };

  failFor(9);
  retries.succeeded();
  failFor(9);
  expect(monitor.verdict).toBeUndefined();
  failFor(1);
  expect(monitor.verdict).toMatchObject({ kind: "failed", cause: "service" });
});
