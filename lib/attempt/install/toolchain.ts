// What an install depends on besides the repository: programs, their settings and variables.
import { execFile } from "node:child_process";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { realPath } from "../../process/paths";
import { wordsOf } from "./inputs";
import { readText, stampOf } from "./listing";

const VERSION_TIMEOUT_MS = 10_000;

const INSTALLERS = ["npm", "pnpm", "yarn", "bun", "pip", "uv", "poetry", "bundle", "composer"];

/** Each with the words and files that show it to be in use. */
const RUNTIMES = {
  node: /node|npm|yarn|package\.json/,
  python3: /python|pip|\.py\b|pyproject|requirements/,
  ruby: /ruby|bundle|Gemfile/,
  php: /php|composer/,
};

const SETTINGS = [
  ...[".npmrc", ".yarnrc", ".yarnrc.yml", ".bunfig.toml", ".bundle/config", ".pip/pip.conf"],
  ...["pnpm/rc", "pnpm/config.yaml", "pip/pip.conf", "uv/uv.toml", "pypoetry/config.toml"],
];

const VARIABLE =
  /^(NODE_ENV|CI|CC|CXX|(C|CXX|LD)FLAGS|VIRTUAL_ENV|(NPM_CONFIG|PNPM|YARN|BUN|COREPACK|PIP|UV|POETRY|BUNDLE|COMPOSER)_\w+)$/i;
/** `npm start` sets these, so they differ between the dashboard and a terminal. */
const NPMS_OWN =
  /^npm_config_(cache|(global_|local_)?prefix|globalconfig|userconfig|init_module|node_gyp|noproxy|npm_version|user_agent)$/;

export async function describeToolchain(commands: string[], files: string[]): Promise<unknown> {
  const { env } = process;
  const words = commands.flatMap(wordsOf).filter((word) => /^[\w/][\w./-]*$/.test(word));
  const said = [...commands, ...files].join(" ");
  const runtimes = Object.entries(RUNTIMES).flatMap(([name, sign]) =>
    sign.test(said) ? name : [],
  );
  const named: string[] = commands.join(" ").match(/(?<=\$\{?)(?!PWD\b)\w+/g) ?? [];
  const configHome = env.XDG_CONFIG_HOME || path.join(homedir(), ".config");
  const settings = SETTINGS.map((name) =>
    path.join(name[0] === "." ? homedir() : configHome, name),
  );
  const ownRc = env.npm_config_userconfig ?? env.NPM_CONFIG_USERCONFIG;
  return {
    machine: [process.platform, process.arch],
    programs: [...runtimes, ...INSTALLERS, ...words].flatMap(findProgram).map(stampOf),
    versions: await Promise.all(runtimes.map(versionBehindShim)),
    settings: [...new Set([...settings, ...(ownRc ? [ownRc] : [])])].map(realPath).map(readText),
    variables: Object.entries(env)
      .filter(([name]) => named.includes(name) || (VARIABLE.test(name) && !NPMS_OWN.test(name)))
      .sort(),
  };
}

function findProgram(name: string): string[] {
  const folders = path.isAbsolute(name) ? ["/"] : (process.env.PATH ?? "").split(path.delimiter);
  const found = folders.map((folder) => path.join(folder, name)).find(isProgram);
  return found ? [realPath(found)] : [];
}

function isProgram(file: string): boolean {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return !!stats?.isFile() && (stats.mode & 0o111) !== 0;
  } catch {
    return false;
  }
}

/** A version manager's shim stays the same file whichever version it starts, so it is asked. */
async function versionBehindShim(runtime: string): Promise<string> {
  const [program] = findProgram(runtime);
  if (!program || (path.basename(program).startsWith(runtime) && !isScript(program))) return "";
  // Not in the worktree, whose files a shim would obey outside the sandbox. They are in the key.
  const options = { cwd: "/", timeout: VERSION_TIMEOUT_MS };
  return new Promise((resolve) => {
    execFile(runtime, ["--version"], options, (_, stdout) => resolve(stdout));
  });
}

function isScript(program: string): boolean {
  const [file, start] = [openSync(program, "r"), Buffer.alloc(2)];
  readSync(file, start);
  closeSync(file);
  return start.toString() === "#!";
}
