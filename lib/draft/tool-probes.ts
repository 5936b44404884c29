import { existsSync } from "node:fs";
import which from "which";
import type { Probe } from "../workers/probe";

/** A system package, by its name in Homebrew and in Debian. */
export function installSystemPackage(brew: string, apt = brew): string | undefined {
  if (process.platform === "darwin") return `brew install ${brew}`;
  return existsSync("/etc/debian_version") ? `sudo apt-get install ${apt}` : undefined;
}

/** Only what a project does not install for itself: `pytest` may well come from its set-up. */
const TOOLS: Record<string, string | [brew: string, apt?: string]> = {
  npm: ["node", "npm"],
  pnpm: "npm install -g pnpm",
  yarn: "npm install -g yarn",
  bun: "npm install -g bun",
  uv: "pipx install uv",
  poetry: "pipx install poetry",
  python3: ["python", "python3 python3-venv"],
  go: ["go", "golang-go"],
  cargo: ["rust", "cargo"],
  mvn: ["maven"],
  composer: ["composer"],
  bundle: ["ruby", "bundler"],
  make: ["make"],
  docker: ["--cask docker", "docker.io"],
};

/** The word with which each part of a shell command starts, past its variables. */
const PROGRAM = /(?:^|&&|;|\n|\()\s*(?:\w+=\S*\s+)*([\w-]+)(?=\s|$)/g;

/** Whether the tools that these commands start are on the PATH. Runs none of them. */
export function probeTools(commands: string[]): Promise<Probe[]> {
  const users = new Map<string, string>();
  for (const command of commands.toReversed()) {
    for (const [, name = ""] of command.matchAll(PROGRAM)) {
      if (Object.hasOwn(TOOLS, name)) users.set(name, command);
    }
  }
  return Promise.all(
    [...users].reverse().map(async ([name, command]): Promise<Probe> => {
      const id = `tool-${name}`;
      if (await which(name, { nothrow: true }))
        return { id, name, state: "ok", detail: `For ${command}` };
      const how = TOOLS[name] ?? "";
      const fix = typeof how === "string" ? how : installSystemPackage(...how);
      return {
        id,
        name,
        state: "problem",
        detail: `${name} is not on the PATH, and "${command}" needs it.`,
        fix,
      };
    }),
  );
}
