import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { isWithin, realPath } from "../../process/paths";

/** One of the user's checkouts, and the worktree that stands in for it. */
export interface Move {
  checkout: string;
  worktree: string;
}

export type Variables = Record<string, string | undefined>;

/** These say where the user and their agents live, which is the same from any folder. */
const THE_USERS =
  /^(HOME|TMPDIR|PWD|OLDPWD|SHELL|_|CLAUDE_CONFIG_DIR|CODEX_HOME|GEMINI_CLI_HOME|(XDG|WAVEGATE|GIT|SSH)_\w+)$/;
/** A git hook or alias exports these, and they would lead the worker's git to the checkout. */
const PINS_GIT = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"];

/** The same place in the worktree, if `file` lies in a checkout. */
export function counterpart(file: string, moves: Move[]): string | null {
  if (!path.isAbsolute(file)) return null;
  for (const spelling of [path.normalize(file), realPath(file)]) {
    if (moves.some(({ worktree }) => isWithin(worktree, spelling))) return null;
    const [move] = moves
      .filter(({ checkout }) => isWithin(checkout, spelling))
      .sort((a, b) => b.checkout.length - a.checkout.length);
    if (!move) continue;
    const inside = path.relative(move.checkout, spelling);
    const moved = path.join(move.worktree, inside);
    if (inside.split(path.sep).includes(".git")) return null;
    // A repository of dotfiles holds all of the user's tools without their being the project's.
    return isWithin(move.checkout, realPath(homedir())) && !existsSync(moved) ? null : moved;
  }
  return null;
}

/**
 * Rewrites each path in `text` that leads into a checkout, however it is spelt. With `keepData`, a
 * file that only the checkout has, such as a key, stays named: there is no other to be had.
 */
export function rebaseText(text: string, moves: Move[], { keepData = false } = {}): string {
  const roots = moves.map(({ checkout }) => `${checkout.replace(/[^\w/]/g, "\\$&")}|`).join("");
  // A checkout's own name may hold a space, so it is tried first, whole.
  const paths = new RegExp(
    `(?<=^|[\\s:;,="'\`(]|#!|-[IL]|://+)(?!//)(?:${roots}/)[^\\s:;,"'\`)]*`,
    "g",
  );
  return text.replace(paths, (file) => {
    const moved = counterpart(file, moves);
    if (moved === null || (keepData && !existsSync(moved) && isFile(file))) return file;
    return file.endsWith("/") ? `${moved}/` : moved;
  });
}

function isFile(file: string): boolean {
  return existsSync(file) && statSync(file).isFile();
}

/** The variables that must change for nothing in `env` to lead back to a checkout. */
export function rebaseVariables(env: Variables, moves: Move[]): Variables {
  const changes = Object.entries(env).flatMap(([name, value = ""]) => {
    if (PINS_GIT.includes(name)) return [[name, undefined]];
    const rebased = THE_USERS.test(name) ? value : rebaseText(value, moves, { keepData: true });
    return rebased === value ? [] : [[name, rebased]];
  });
  return Object.fromEntries(changes) as Variables;
}
