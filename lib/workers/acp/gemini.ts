import { existsSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import stripJsonComments from "strip-json-comments";
import * as z from "zod";
import { isWithin, realPath } from "../../process/paths";
import type { Dispatch } from "../dispatch";
import type { Program } from "../launch";
import { readState, readUserText } from "../user-file";

const folder = (): string => path.join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini");

export const isGemini = (command: string): boolean => /\bgemini\b/.test(command);

/** Whether a word that is put at the end of the command would reach Gemini CLI. */
export const takesGeminiOptions = (command: string): boolean =>
  isGemini(command) && !/[|;&<>#"'\n]|\s--\s|allowed-mcp/.test(command);

export function geminiProgram(command: string, { checkout, mcp }: Dispatch): Program {
  const withoutMcp = mcp === "off" && takesGeminiOptions(command);
  return {
    // It has no switch for them, only a list of those that may start.
    command: withoutMcp ? `${command} --allowed-mcp-server-names=wavegate-allows-none` : command,
    env: checkout && trusts(checkout) ? { GEMINI_CLI_TRUST_WORKSPACE: "true" } : {},
    state: {
      folder: folder(),
      settings: [
        "settings.json",
        "trustedFolders.json",
        "GEMINI.md",
        "commands",
        "extensions",
        "policies",
        "skills",
      ],
    },
  };
}

const projectsSchema = z.object({ projects: z.record(z.string(), z.string()) });

/**
 * It looks for a session only among those of the folder that it works in, so one that began in
 * another worktree is moved there. It names that folder's store on its first attempt to load.
 */
export function bringSession(id: string, cwd: string): boolean {
  const stores = path.join(folder(), "tmp");
  const { projects = {} } = readState(path.join(folder(), "projects.json"), projectsSchema) ?? {};
  const store = projects[cwd] ?? projects[realPath(cwd)];
  if (!store || !/^[\w-]+$/.test(store) || !existsSync(stores)) return false;

  const here = path.join(stores, store, "chats");
  const files = readdirSync(stores)
    .map((name) => path.join(stores, name, "chats"))
    .filter((chats) => chats !== here && existsSync(chats))
    .flatMap((chats) => readdirSync(chats).map((name) => path.join(chats, name)))
    .filter((file) => path.parse(file).name.endsWith(`-${id.slice(0, 8)}`))
    .filter((file) => readUserText(file).includes(id));
  mkdirSync(here, { recursive: true });
  for (const file of files) renameSync(file, path.join(here, path.basename(file)));
  return files.length > 0;
}

/** It trusts by path, so it takes a worktree for a stranger's repository. The longest rule wins. */
function trusts(checkout: string): boolean {
  const { GEMINI_CLI_TRUST_WORKSPACE, GEMINI_CLI_TRUSTED_FOLDERS_PATH } = process.env;
  if (GEMINI_CLI_TRUST_WORKSPACE === "false") return false;
  const file = GEMINI_CLI_TRUSTED_FOLDERS_PATH || path.join(folder(), "trustedFolders.json");
  const parse = (text: string): unknown => JSON.parse(stripJsonComments(text));
  const [rule] = Object.entries(readState(file, z.record(z.string(), z.string()), parse) ?? {})
    .filter(([named, level]) =>
      isWithin(
        realPath(level === "TRUST_PARENT" ? path.dirname(named) : named),
        realPath(checkout),
      ),
    )
    .sort(([a], [b]) => b.length - a.length);
  return rule?.[1] === "TRUST_FOLDER" || rule?.[1] === "TRUST_PARENT";
}
