// What git knows in the user's checkout, so that it can know the same in a worktree.
import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { sharedAnswers } from "../collections/memoise";
import { fileStamp } from "./checkout";
import { gitFields } from "./git";
import type { Repo } from "./repository";

export interface Setting {
  scope: string;
  key: string;
  value: string;
}

/** These describe one git folder, or were followed already. */
const NOT_CARRIED =
  /^(include\.|includeif\.|extensions\.|core\.(repositoryformatversion|bare|worktree)$)/;

/** A linked worktree has a folder of its own, for its config, sparse patterns and filters' keys. */
export function ownGitDir(repo: Repo): string {
  const link = path.join(repo.dir, ".git");
  if (!statSync(link, { throwIfNoEntry: false })?.isFile()) return repo.gitDir;
  const named = readFileSync(link, "utf8").replace(/^gitdir: |\r?\n$/g, "");
  const folder = path.resolve(repo.dir, named);
  return existsSync(folder) ? folder : repo.gitDir;
}

export function sparseFile(repo: Repo): string {
  return path.join(ownGitDir(repo), "info/sparse-checkout");
}

export async function readSettings(cwd: string): Promise<Setting[]> {
  const fields = await gitFields(["config", "--list", "-z", "--show-scope"], { cwd });
  const settings: Setting[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [, key = "", value = "true"] = /^([^\n]*)(?:\n(.*))?$/s.exec(fields[at + 1] ?? "") ?? [];
    settings.push({ scope: fields[at] ?? "", key, value });
  }
  return settings.filter(({ scope }) => scope !== "command");
}

const readings = sharedAnswers<Setting[]>();

/** Read once by a process, and again when the repository's own settings have been written. */
export async function currentSettings(repo: Repo): Promise<Setting[]> {
  const files = [path.join(repo.gitDir, "config"), path.join(ownGitDir(repo), "config.worktree")];
  const stamps = await Promise.all(files.map(fileStamp));
  return readings([repo.dir, ...stamps].join(" "), () => readSettings(repo.dir));
}

export function isOn(settings: Setting[], key: string): boolean {
  return /^(true|yes|on|1)$/i.test(settings.findLast((one) => one.key === key)?.value ?? "");
}

/**
 * The settings that hold in the checkout but not elsewhere: its own, and those that the user
 * includes for its place or its branch, such as the identity for all that is under `~/work`.
 */
export async function settingsOfCheckout(repo: Repo): Promise<Setting[]> {
  const [here, elsewhere] = await Promise.all([
    currentSettings(repo),
    readings("/", () => readSettings("/")),
  ]);
  const isOwn = ({ scope }: Setting): boolean => scope === "local" || scope === "worktree";
  const shared = (settings: Setting[], key: string): string =>
    JSON.stringify(settings.filter((one) => one.key === key && !isOwn(one)));
  return here.filter(
    (one) =>
      !NOT_CARRIED.test(one.key) &&
      (isOwn(one) || shared(here, one.key) !== shared(elsewhere, one.key)),
  );
}

export const quoted = (text: string): string =>
  `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;

export function configLines({ key, value }: Pick<Setting, "key" | "value">): string {
  const [, section, subsection, name] = /^([^.]*)(?:\.(.*))?\.([^.]*)$/.exec(key) ?? [];
  const header = subsection === undefined ? section : `${section} ${quoted(subsection)}`;
  return `[${header}]\n${name} = ${quoted(value)}`;
}
